package socket

import (
	"os"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// poller asks epoll which sockets have input, so that no goroutine need wait on each. The
// libraries that do this own their sockets, and ours come from another program's http.Server.
type poller struct {
	// Set once.
	fd      int
	file    *os.File // of fd, for Go's own poller to wait on
	running sync.WaitGroup

	// Guarded by mu.
	mu    sync.Mutex
	conns map[int32]*Conn // by descriptor
}

// newPoller gives nil if the system refuses, and each connection then keeps a goroutine.
func newPoller() *poller {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil
	}
	_ = unix.SetNonblock(fd, true) // which cannot fail on an open descriptor
	p := &poller{fd: fd, file: os.NewFile(uintptr(fd), "epoll"), conns: map[int32]*Conn{}}
	raw, _ := p.file.SyscallConn()
	events := make([]unix.EpollEvent, 256)
	p.running.Go(func() {
		_ = raw.Read(func(uintptr) (done bool) { // until the file is closed
			for more := true; more; {
				more = p.wakeReady(events) == len(events)
			}
			return false
		})
	})
	return p
}

func (p *poller) wakeReady(events []unix.EpollEvent) (woken int) {
	// With no timeout it neither blocks nor is interrupted.
	n, _, errno := syscall.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(p.fd), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return 0
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, event := range events[:n] {
		if c := p.conns[event.Fd]; c != nil {
			if event.Events != unix.EPOLLIN {
				c.peerEnded.Store(true)
			}
			c.wake()
		}
	}
	return int(n)
}

func (p *poller) add(c *Conn) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	var failure error
	err := c.raw.conn.Control(func(fd uintptr) {
		c.fd = int32(fd)
		failure = unix.EpollCtl(p.fd, unix.EPOLL_CTL_ADD, int(fd), &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLRDHUP | unix.EPOLLET, Fd: c.fd})
	})
	if err != nil || failure != nil {
		return false
	}
	p.conns[c.fd] = c
	return true
}

// remove comes before the socket is closed, which takes it out of epoll.
func (p *poller) remove(c *Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.conns[c.fd] == c {
		delete(p.conns, c.fd)
	}
}

func (p *poller) close() {
	_ = p.file.Close()
	p.running.Wait()
}

// receive and send never block, so they spare the scheduler its bookkeeping.

func receive(fd uintptr, p []byte) (int, error) { return transfer(unix.SYS_RECVFROM, fd, p, 0) }
func send(fd uintptr, p []byte) (int, error) {
	return transfer(unix.SYS_SENDTO, fd, p, unix.MSG_NOSIGNAL)
}

func transfer(call, fd uintptr, p []byte, flags uintptr) (int, error) {
	n, _, errno := syscall.RawSyscall6(call, fd, uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), flags|unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
