//go:build unix

package embedded

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// lockToRead keeps out a server as Pebble's lock does, but needs no leave to write, and leaves the file as it is.
func lockToRead(path string) (io.Closer, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := syscall.FcntlFlock(f.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_RDLCK}); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}
