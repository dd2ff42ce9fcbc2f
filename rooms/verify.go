package rooms

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
)

// ErrUnreadable is [record.ErrUnreadable].
var ErrUnreadable = record.ErrUnreadable

// Verify is [record.Verify].
func Verify(data []byte, catalog ...*games.Game) (account string, err error) {
	return record.Verify(data, catalog)
}
