//go:build !linux

package socket

// poller is only on Linux. Elsewhere each connection keeps a goroutine.
type poller struct{}

func newPoller() *poller       { return nil }
func (*poller) add(*Conn) bool { return false }
func (*poller) remove(*Conn)   {}
func (*poller) close()         {}
