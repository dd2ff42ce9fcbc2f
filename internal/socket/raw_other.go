//go:build !unix

package socket

// Here a socket takes nothing without waiting, so every write goes by a passing goroutine.

func receive(uintptr, []byte) (int, error) { return 0, nil }
func send(uintptr, []byte) (int, error)    { return 0, nil }
