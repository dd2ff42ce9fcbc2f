package tournaments

import (
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// tellEvery is the least time between two messages to a follower, and paces what is tried again.
	tellEvery = 500 * time.Millisecond
	// gatherFor is the rest after a step that was called for. Results that come meanwhile share an entry, so nodes seldom collide.
	gatherFor = 100 * time.Millisecond
	// lingerFor is how long a tournament that nobody follows stays in memory.
	lingerFor = 10 * time.Second
	// maxEntries is how long a journal grows before it is written as one entry.
	maxEntries = 256
)

// director is one node's copy of a tournament. Requests run under its lock, and its goroutine does all else.
type director struct {
	// Set once.
	code     string
	all      *Tournaments
	stored   store.Journal
	wake     chan struct{}
	news     chan followed
	released chan struct{}

	// Shared.
	stale   atomic.Bool
	mailbox mailbox
	users   int // guarded by all.mu

	// Guarded by mu.
	mu        sync.Mutex
	journal   *journal.Replica[*event]
	state     tournament
	seq       int64
	isFiled   bool
	readAt    time.Time // of its document
	usedAt    time.Time
	shown     *shown // nil after a change
	followers map[*Follower]struct{}
	toldAt    time.Time
	tending   tending
	// responsible is true once this node has stored an event, and so stores those that follow from it.
	responsible bool
}

// shown is the tournament as it is served, made once for each change.
type shown struct {
	view     *View
	bulletin *bulletin
}

func newDirector(all *Tournaments, code string) *director {
	d := &director{
		code: code, all: all, wake: make(chan struct{}, 1), news: make(chan followed, maxEntries), released: make(chan struct{}),
		followers: map[*Follower]struct{}{},
	}
	d.stored = all.Store.Attach(journalName(code), machine{d})
	d.journal = journal.New(d.stored, machine{d})
	return d
}

func (d *director) poke() {
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

func (d *director) run() {
	defer d.all.release(d)
	tick := time.NewTicker(tellEvery / 2)
	defer tick.Stop()
	for {
		var rest time.Duration
		select {
		case <-d.all.open.Done():
			return
		case <-d.wake:
			rest = gatherFor
		case <-tick.C:
		}
		if d.step() && d.all.retire(d) {
			return
		}
		time.Sleep(rest)
	}
}

// step does what needs no request, and reports whether the tournament can leave memory.
func (d *director) step() (idle bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	err := d.advance() // if the store failed, the next step tries again
	if errors.Is(err, errNotFound) {
		d.dismissFollowers()
		return true
	}
	if err == nil && time.Since(d.toldAt) >= tellEvery {
		d.tell()
	}
	return len(d.followers) == 0 && !d.tending.busy.Load() && time.Since(d.usedAt) > lingerFor
}

// advance stores events until none is called for, and then sees to the rooms.
func (d *director) advance() error {
	for {
		if err := d.catchUp(); err != nil || d.isFiled {
			return err
		}
		made, outcomes := d.mailbox.read()
		e, err := d.nextEvent(made, outcomes)
		if err != nil {
			return err
		}
		if e == nil {
			d.mailbox.drop(made, outcomes)
			d.tend()
			return nil
		}
		if err := d.commit(e); err != nil && !errors.Is(err, store.ErrBehind) {
			return err
		}
	}
}

func (d *director) nextEvent(made map[string]bool, outcomes map[string]protocol.Outcome) (*event, error) {
	t := &d.state
	switch news := t.takeNews(made, outcomes); {
	case news != nil:
		return news, nil
	case t.bloated:
		return &event{Whole: new(*t)}, nil
	case !d.responsible:
	case t.roundIsOver():
		return t.nextRound(), nil
	case t.Phase == finished:
		return d.file()
	case d.journal.Len() > maxEntries:
		return &event{Whole: new(*t)}, nil
	}
	return nil, nil
}

func (d *director) show() *shown {
	if d.shown == nil {
		view := d.state.view(d.seq)
		d.shown = &shown{view, d.state.bulletin(view)}
	}
	return d.shown
}

// mailbox has what is known of rooms, until it has been stored. Writing to it never waits for the director.
type mailbox struct {
	mu       sync.Mutex
	made     map[string]bool
	outcomes map[string]protocol.Outcome
}

func (m *mailbox) post(made []string, outcomes ...protocol.Outcome) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.made == nil {
		m.made, m.outcomes = map[string]bool{}, map[string]protocol.Outcome{}
	}
	for _, room := range made {
		m.made[room] = true
	}
	for _, outcome := range outcomes {
		m.outcomes[outcome.Room] = outcome
	}
}

func (m *mailbox) read() (made map[string]bool, outcomes map[string]protocol.Outcome) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.made), maps.Clone(m.outcomes)
}

func (m *mailbox) drop(made map[string]bool, outcomes map[string]protocol.Outcome) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for room := range made {
		delete(m.made, room)
	}
	for room := range outcomes {
		delete(m.outcomes, room)
	}
}
