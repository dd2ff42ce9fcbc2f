package testbed

import "syscall"

// dieWithParent covers a test binary that crashes or times out, and so runs no cleanup.
func dieWithParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
