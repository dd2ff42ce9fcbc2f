package transfer

import (
	"crypto/sha256"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/migrate"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/redis"
)

const (
	// digestBytes is how much of a hash the ledger has for a name or a state, so that it names no player.
	digestBytes = 12
	// atOnce is how many items are under way together, to share round trips.
	atOnce = 128
	// tries is how often a page is tried, a second apart, to ride out a short outage.
	tries = 5
)

var errInterrupted = errors.New("it was interrupted")

// item is one piece of the directory.
type item struct {
	name, state string
	// write is given the state in which the item was last brought, or nothing if it never was.
	write func(last string) (outcome, error)
}

type outcome int

const (
	known   outcome = iota // the ledger has the item in this state
	written                // Redis now has the item
	kept                   // Redis keeps its own
	merged                 // Redis keeps its own, and has gained what the item adds to it
)

// digest is empty for no data.
func digest(data []byte) string {
	if len(data) == 0 {
		return ""
	}
	sum := sha256.Sum256(data)
	return string(sum[:digestBytes])
}

// bring writes those of a page whose state the ledger does not have.
func bring[T any](c *copier, page []T, asItem func(T) item) error {
	items := make([]item, len(page))
	for i, piece := range page {
		items[i] = asItem(piece)
	}
	for try := 1; ; try++ {
		if c.ctx.Err() != nil {
			return errInterrupted
		}
		outcomes, err := c.write(items)
		if err == nil {
			c.advance(outcomes)
			return nil
		}
		if try == tries || !errors.Is(err, store.ErrUnavailable) && !errors.Is(err, store.ErrChanged) && !errors.Is(err, store.ErrBehind) {
			return err
		}
		time.Sleep(time.Second)
	}
}

func (c *copier) write(items []item) ([]outcome, error) {
	if len(items) == 0 {
		return nil, nil
	}
	names := make([]any, len(items))
	for i, it := range items {
		names[i] = digest([]byte(it.name))
	}
	got, err := c.to.Raw().Do(redis.Cmd("hmget", migrate.LedgerKey, names...))
	if err != nil {
		return nil, err
	}
	outcomes := make([]outcome, len(items))
	var writing errgroup.Group
	writing.SetLimit(atOnce)
	for i, it := range items {
		if last := got[0].At(i).Text(); last != it.state {
			writing.Go(func() (err error) {
				outcomes[i], err = it.write(last)
				return err
			})
		}
	}
	if err := writing.Wait(); err != nil {
		return nil, err
	}
	var notes []any
	for i, it := range items {
		if outcomes[i] == written || outcomes[i] == merged {
			notes = append(notes, names[i], it.state)
		}
	}
	if len(notes) > 0 {
		_, err = c.to.Raw().Do(redis.Cmd("hset", migrate.LedgerKey, notes...))
	}
	return outcomes, err
}

func (c *copier) advance(outcomes []outcome) {
	p := &c.progress
	for _, o := range outcomes {
		switch o {
		case known:
			p.Known++
		case written:
			p.Written++
		case kept, merged:
			p.Kept++
		}
	}
	c.read += len(outcomes)
	p.Share = float64(c.read) / float64(max(1, c.total))
	c.report(*p)
}
