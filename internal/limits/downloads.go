package limits

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/parlor/parlor/internal/protocol"
)

// A download of a player's data reads all their records, and lasts for as long as its client takes.
// So it has turns of its own, and holds up no other reader of records.
const (
	maxDownloads        = 16
	maxAddressDownloads = 2
	longestDownload     = 10 * time.Minute
)

var downloadsEach = allowance{5, 1}

var errManyDownloads = protocol.RateLimited.Limitf("for players' data: "+remedyRates, "too many downloads from your address; try again in a moment")

// Download waits for the address's turn to download a player's data, and then runs send, whose context limits its time.
func (l *Limiter) Download(ctx context.Context, from *Address, send func(context.Context) error) error {
	if err := allow(from.downloads, errManyDownloads); err != nil {
		return err
	}
	return inTurn(ctx, []*semaphore.Weighted{from.downloaders, l.downloaders}, func(context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, longestDownload)
		defer cancel()
		return send(ctx)
	})
}
