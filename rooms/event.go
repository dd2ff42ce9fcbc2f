package rooms

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// The kinds of event. They are stored, so they never change.
const (
	opTable   = "table"   // the whole room, in place of all before it: to create it, start a match or shorten the journal
	opSit     = "sit"     // a player takes a seat, or comes back under another name
	opReady   = "ready"   // a seat agrees to start
	opMove    = "move"    // a seat moves
	opResign  = "resign"  // a seat gives up the match
	opTimeout = "timeout" // the seats to move have run out of time
	opFree    = "free"    // a seat is given up, and with it a running match
	opFill    = "fill"    // the computer takes the free seats
	opResume  = "resume"  // the clock starts afresh
	opClose   = "close"   // the room ends
)

// errNewer means that a journal was written by a later version, and cannot be followed.
var errNewer = errors.New("the room was written by a newer version of the server")

// event is one change to a table.
type event struct {
	Op     string           `json:"op"`
	Seat   int              `json:"seat,omitempty"`
	Move   json.RawMessage  `json:"move,omitempty"`
	Salt   string           `json:"salt,omitempty"`
	Player *protocol.Player `json:"player,omitempty"`
	Reason string           `json:"reason,omitempty"`
	Table  *table           `json:"table,omitempty"`
	// Trail goes with a table. It has the ids of the entries before, eight bytes each.
	Trail []byte `json:"trail,omitempty"`
}

// encode writes the commonest event by hand, as it does frames.
func (e *event) encode() []byte {
	if e.Op != opMove {
		return protocol.Encode(e)
	}
	return append(raw(number(make([]byte, 0, 48), `{"op":"move","seat":`, e.Seat), `,"move":`, e.Move), '}')
}

// decodeEvent never guesses at a field that it doesn't know.
func decodeEvent(data []byte) (*event, error) {
	e := &event{}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(e); {
	case err == nil:
		return e, nil
	case strings.HasPrefix(err.Error(), "json: unknown field"):
		return nil, fmt.Errorf("%w: %w", errNewer, err)
	}
	return nil, damaged("an entry is not an event") // the cause might quote a seed
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", store.ErrDamaged, fmt.Sprintf(format, args...))
}
