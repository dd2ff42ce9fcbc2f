package thinkers

import (
	"runtime"
	"syscall"
)

// niceness leaves a thinker about a tenth of a core that others want. Any less, and the
// garbage collector, which must stop every thread, could wait long for this one.
const niceness = 10

// lowerPriority gives the calling goroutine a thread of its own with a low priority. The thread ends with the goroutine.
func lowerPriority() {
	runtime.LockOSThread()
	if thread := syscall.Gettid(); thread != syscall.Getpid() { // the main thread never ends, and new ones would inherit its priority
		_ = syscall.Setpriority(syscall.PRIO_PROCESS, thread, niceness) // if it is refused, the thinker keeps the usual one
	} else {
		runtime.UnlockOSThread()
	}
}

// offerCore lets any thread that waits for this core run first. Go counts the call as one that may block, so the collector does not wait for it.
func offerCore() { _, _, _ = syscall.Syscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
