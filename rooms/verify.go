package rooms

import (
	"encoding/json"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/rooms/internal/table"
)

// ErrUnreadable means that a record could not be checked, as opposed to being false.
var ErrUnreadable = table.ErrUnreadable

// Verify replays a record, which is UTF-8 JSON, with one of the games. It gives
// a short account of the match, or the first thing that differs from the replay.
func Verify(data []byte, catalog ...*games.Game) (account string, err error) {
	return table.Verify(data, catalog)
}

// Views calls each with what a spectator saw at the start of a record's match, and after every step.
func Views(data []byte, catalog []*games.Game, each func(view json.RawMessage) error) error {
	return table.Views(data, catalog, each)
}

// Export gives a record's match as the file that its game makes of it.
func Export(data []byte, catalog ...*games.Game) (table.File, error) {
	return table.Export(data, catalog)
}
