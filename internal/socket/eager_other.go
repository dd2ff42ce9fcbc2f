//go:build !unix

package socket

import "net"

// eagerWriter takes nothing here, so every write goes by a passing goroutine.
type eagerWriter struct{}

func (*eagerWriter) attach(net.Conn)  {}
func (*eagerWriter) write([]byte) int { return 0 }
