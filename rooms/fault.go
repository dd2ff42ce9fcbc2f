package rooms

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// maxSteps ends a match that never would, and keeps its record small enough to verify.
const maxSteps = 10_000

// errBroken means that a game panicked or broke its contract. It ends one room.
var errBroken = errors.New("the game broke")

// must is for what only a broken game can make fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// recoverGame, when deferred, turns a panic into errBroken.
func recoverGame(err *error) {
	if cause := recover(); cause != nil {
		*err = &brokenError{cause, debug.Stack()}
	}
}

type brokenError struct {
	cause any
	stack []byte
}

func (e *brokenError) Error() string { return fmt.Sprintf("%v: %v", errBroken, e.cause) }
func (e *brokenError) Unwrap() error { return errBroken }
