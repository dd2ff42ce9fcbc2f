// Package timing lets the tests of the real binary shorten its long waits.
package timing

import (
	"os"
	"time"
)

// prefix is set by the linker, and only in the build that internal/testbed
// makes. No variable changes the waits of any other build.
var prefix string

// Settable gives the length of a wait: usual, unless a test has set another
// under this name with testbed.StartHastyNode.
func Settable(name string, usual time.Duration) time.Duration {
	if set, err := time.ParseDuration(os.Getenv(prefix + name)); prefix != "" && err == nil {
		return set
	}
	return usual
}

var clockAhead = Settable("clock", 0)

// Now is the wall clock. A test sets it back, to open stored data at the time when it was made.
func Now() time.Time { return time.Now().Add(clockAhead) }
