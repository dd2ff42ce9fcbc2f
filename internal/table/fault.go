package table

import (
	"errors"
	"fmt"
)

var (
	// ErrNewer means that a journal was written by a later version, and cannot be followed.
	ErrNewer = errors.New("the room was written by a newer version of the server")
	// ErrDamaged means that a journal's events make no sense.
	ErrDamaged = errors.New("the room's events are damaged")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// MissingError means that this program lacks a room's game, or the version of its rules.
type MissingError struct {
	Game string
	// Rules is the version that the room's match needs, or 0 if any will do.
	Rules int
	// Own is this program's version of the game, or 0 if it has none.
	Own int
}

func (e *MissingError) Error() string {
	if e.Own == 0 {
		return fmt.Sprintf("this server does not have the game %.40q", e.Game)
	}
	return fmt.Sprintf("the match has version %d of the rules of %s, and this server has only version %d", e.Rules, e.Game, e.Own)
}
