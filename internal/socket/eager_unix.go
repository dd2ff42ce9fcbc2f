//go:build unix

package socket

import (
	"net"
	"syscall"
)

// eagerWriter gives the kernel what it will take without waiting, which spares
// each connection a goroutine for writing. Under TLS it takes nothing.
type eagerWriter struct {
	raw     syscall.RawConn
	attempt func(fd uintptr) bool // made once, or each write would allocate it
	data    []byte
	written int
}

func (e *eagerWriter) attach(conn net.Conn) {
	if sc, ok := conn.(syscall.Conn); ok {
		e.raw, _ = sc.SyscallConn()
	}
	e.attempt = func(fd uintptr) bool {
		e.written, _ = syscall.Write(int(fd), e.data)
		return true
	}
}

// write leaves any error for the ordinary Write of the rest to find.
func (e *eagerWriter) write(data []byte) int {
	if e.raw == nil {
		return 0
	}
	e.data, e.written = data, 0
	_ = e.raw.Write(e.attempt)
	e.data = nil
	return max(e.written, 0)
}
