package thinkers

import (
	"runtime"
	"syscall"
)

// niceness leaves a thinker about a tenth of a core that others want. Any less, and the
// garbage collector, which must stop every thread, could wait long for this one.
const niceness = 10

// yieldToOthers gives the calling goroutine a thread of its own with a low priority. The thread ends with the goroutine.
func yieldToOthers() {
	runtime.LockOSThread()
	if thread := syscall.Gettid(); thread != syscall.Getpid() { // the main thread never ends, and new ones would inherit its priority
		_ = syscall.Setpriority(syscall.PRIO_PROCESS, thread, niceness) // if it is refused, the thinker keeps the usual one
	} else {
		runtime.UnlockOSThread()
	}
}
