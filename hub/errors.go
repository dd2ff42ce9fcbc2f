package hub

import (
	"errors"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/refusals"
)

// The kinds of error that the methods of a [Hub] give, for [errors.Is]. Each error's own text says more.
// An error of none of these kinds is a fault in the server or in its data.
var (
	// ErrNotFound means that there is no such room or game.
	ErrNotFound = errors.New("not found")
	// ErrInvalid means that the call is refused as it stands, such as a ban of a name, or a match with too few players.
	ErrInvalid = errors.New("invalid")
	// ErrUnavailable means that the store or another node does not answer, or that this node is closing. The call may be repeated.
	ErrUnavailable = errors.New("unavailable")
)

// kindError has the text of its cause, and matches both its kind and its cause.
type kindError struct{ kind, cause error }

func (e *kindError) Error() string   { return e.cause.Error() }
func (e *kindError) Unwrap() []error { return []error{e.kind, e.cause} }

// withKind prepares an error, or nil, for a caller outside this module.
func withKind(err error) error {
	if err == nil {
		return nil
	}
	switch refusals.Of(err).Code {
	case protocol.NotFound, protocol.RoomNotFound, protocol.UnknownGame:
		return &kindError{ErrNotFound, err}
	case protocol.Unavailable:
		return &kindError{ErrUnavailable, err}
	case protocol.Internal:
		return err
	default:
		return &kindError{ErrInvalid, err}
	}
}
