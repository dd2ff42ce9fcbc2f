package socket

import (
	"net"
	"syscall"
)

// rawSocket reads and writes without waiting, which spares each connection its goroutines. Under TLS there is none.
type rawSocket struct {
	conn syscall.RawConn
	// pollable is true if nothing but the kernel can hold input, as a wrapper might.
	pollable bool

	reading, writing attempt
}

// attempt is one system call. Its function is made once, or each call would allocate it.
type attempt struct {
	call func(fd uintptr) bool
	data []byte
	n    int
	err  error
}

func (r *rawSocket) attach(conn net.Conn) {
	if sc, ok := conn.(syscall.Conn); ok {
		r.conn, _ = sc.SyscallConn()
	}
	_, r.pollable = conn.(*net.TCPConn)
	r.reading.call = func(fd uintptr) bool {
		r.reading.n, r.reading.err = receive(fd, r.reading.data)
		return true
	}
	r.writing.call = func(fd uintptr) bool {
		r.writing.n, _ = send(fd, r.writing.data)
		return true
	}
}

// write gives the kernel what it will take. It leaves any error for the ordinary Write of the rest to find.
func (r *rawSocket) write(data []byte) int {
	if r.conn == nil {
		return 0
	}
	r.writing.data, r.writing.n = data, 0
	_ = r.conn.Write(r.writing.call)
	r.writing.data = nil
	return max(r.writing.n, 0)
}

// read takes what the kernel has. It gives 0 and true if that is nothing, and leaves an error or the end for the ordinary Read to find.
func (r *rawSocket) read(p []byte) (n int, empty bool) {
	r.reading.data, r.reading.n, r.reading.err = p, 0, nil
	_ = r.conn.Read(r.reading.call)
	r.reading.data = nil
	return max(r.reading.n, 0), r.reading.err == syscall.EAGAIN //nolint:errorlint // it comes straight from the system
}
