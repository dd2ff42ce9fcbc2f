package push

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/posting"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/timing"
)

const (
	jobKind = "push"
	// atOnce is for how many players a node has pushes under way.
	atOnce = 32
	// followersKnownIn is longer than the nodes take to tell each other who follows a tournament.
	followersKnownIn = 1500 * time.Millisecond
)

var (
	tryWithin = timing.Settable("push", 10*time.Second)
	// lookAgainIn is longer than the socket of a locked phone can seem open.
	lookAgainIn = timing.Settable("push_again", 40*time.Second)
	// A push that is done stays as a mark, for as long as its room could give notice again.
	waitingKeeping = keeping{life: journal.LongLife + time.Hour, lazy: true}
)

// waiting is the latest notice for one player about one room or tournament. Its job's key is the player's alias and that code.
type waiting struct {
	Type       string `json:"type,omitempty"`
	ID         string `json:"id,omitempty"`
	Room       string `json:"room,omitempty"`
	Tournament string `json:"tournament,omitempty"`
	// Until is when it is given up.
	Until int64 `json:"until,omitempty"`

	// Next is the earliest time for another try, or 0 once it is done. A job may be run early, or twice at once.
	Next  int64 `json:"next,omitempty"`
	Tries int   `json:"tries,omitempty"`
	// WasOpen is true once the player has been found to have the page open.
	WasOpen bool `json:"was_open,omitempty"`
	// Settled has the keys of the browsers that need no further try.
	Settled []string `json:"settled,omitempty"`
}

func (w *waiting) isAbout(kind, id string) bool { return w.Type == kind && w.ID == id }

// worthFor is how long a notice is of use, to us and to a push service that waits for the phone.
func worthFor(kind string) time.Duration {
	if kind == protocol.NoticeStarting {
		return 30 * time.Minute
	}
	return 24 * time.Hour
}

func (p *Pushes) update(key string, change func(*waiting) bool) (waiting, error) {
	return update(p.cfg.Store, "push:"+key, waitingKeeping, change)
}

// Notify stores a notice for each of its players who is subscribed, unless it is known.
// It waits only for the store, and is safe to repeat on any node.
func (p *Pushes) Notify(n protocol.Notice) error {
	if len(n.Players) == 0 {
		return nil
	}
	aliases, err := p.browsers.subscribed(n.Players)
	if err != nil {
		return err
	}
	var writers errgroup.Group
	writers.SetLimit(atOnce)
	for _, alias := range aliases {
		writers.Go(func() error { return p.add(alias+"/"+n.Room+"/"+n.Tournament, n) })
	}
	return writers.Wait()
}

func (p *Pushes) add(key string, n protocol.Notice) error {
	now := p.cfg.Store.Now()
	w, err := p.update(key, func(w *waiting) bool {
		if w.isAbout(n.Type, n.ID) {
			return false
		}
		*w = waiting{Type: n.Type, ID: n.ID, Room: n.Room, Tournament: n.Tournament, Until: now + worthFor(n.Type).Milliseconds(), Next: now}
		if n.Tournament != "" {
			w.Next += followersKnownIn.Milliseconds()
		}
		return true
	})
	if err != nil || w.Next == 0 || w.Tries > 0 { // then it has been due, whereas an earlier add may have got no further than this
		return err
	}
	return p.cfg.Store.Schedule(store.Job{Kind: jobKind, Key: key, At: w.Next})
}

// try is the job of a push.
func (p *Pushes) try(ctx context.Context, key string) (next int64, err error) {
	var due bool
	w, err := p.update(key, func(w *waiting) bool {
		now := p.cfg.Store.Now()
		due = w.Next != 0 && w.Next <= now
		if due {
			w.Tries++
			w.Next = now + tryWithin.Milliseconds()
		}
		return due
	})
	if err != nil || !due {
		return w.Next, err
	}

	alias, _, _ := strings.Cut(key, "/")
	ctx, cancel := context.WithTimeout(ctx, tryWithin)
	defer cancel()
	wait, failure := p.deliver(ctx, alias, &w)
	if failure != nil {
		wait = posting.RetryIn(w.Tries, failure)
		failure = fmt.Errorf("cannot send a push: %v", failure) //nolint:errorlint // it has its own time to try again, even after an outage
	}
	w.Next = p.cfg.Store.Now() + wait.Milliseconds()
	if wait == 0 || w.Next >= w.Until {
		w = waiting{Type: w.Type, ID: w.ID}
	}

	stored, err := p.update(key, func(stored *waiting) bool {
		if !stored.isAbout(w.Type, w.ID) {
			return false // a later notice has taken its place
		}
		*stored = w
		return true
	})
	return stored.Next, cmp.Or(err, failure)
}

// deliver sends a push to the browsers that have yet to get it, if it still holds. It may ask for another look after a wait.
func (p *Pushes) deliver(ctx context.Context, alias string, w *waiting) (wait time.Duration, err error) {
	own, err := p.browsers.ofAlias(alias)
	own = slices.DeleteFunc(own, func(b browser) bool { return slices.Contains(w.Settled, b.key()) || !p.cfg.Admits(b.Player, b.Proof) })
	if len(own) == 0 || p.cfg.Store.Now() >= w.Until {
		return 0, err
	}
	o, err := p.occasionOf(ctx, w, own[0].Player)
	switch {
	case o.open && !w.WasOpen:
		w.WasOpen = true
		return lookAgainIn, nil
	case err != nil || o.open || !o.holds:
		return 0, err
	}
	return 0, p.sendToAll(ctx, own, w, o)
}
