package engine

import (
	"fmt"
	"runtime/debug"
)

// BrokenError means that a game panicked or broke its contract. It ends one room.
type BrokenError struct {
	Cause any
	Stack []byte
}

func (e *BrokenError) Error() string { return fmt.Sprint("the game broke: ", e.Cause) }

// Recover, when deferred, turns a panic into a [*BrokenError].
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = &BrokenError{cause, debug.Stack()}
	}
}

// Must is for a call that only a broken game can make fail. It panics with the error, for [Recover].
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
