package tournaments

import (
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/protocol"
)

// tellEvery is the least time between two messages to a follower.
const tellEvery = 500 * time.Millisecond

// Follower is one connection's following of a tournament.
type Follower struct {
	director *director
	player   string
	send     func(message []byte)
	stopped  atomic.Bool
	told     int64 // the seq; owned by the director
}

// Follow sends a tournament as a player sees it, at once and whenever it changes. Send must not block.
func (all *Tournaments) Follow(code, player string, send func(message []byte)) (f *Follower, err error) {
	err = all.use(code, func(d *director) error {
		if err := d.catchUp(); err != nil {
			return err
		}
		f = &Follower{director: d, player: player, send: send, told: d.seq}
		d.followers.add(f)
		send(d.messageFor(player))
		return nil
	})
	return f, err
}

// Stop takes nil too. It does not wait for the tournament.
func (f *Follower) Stop() {
	if f == nil {
		return
	}
	f.stopped.Store(true)
	f.director.shell.Post(actor.Task{Do: func() error {
		f.director.shell.Use()
		delete(f.director.followers.all, f)
		return nil
	}})
}

// followers has those of one tournament on this node.
type followers struct {
	all    map[*Follower]struct{}
	told   int64 // the seq that all have been told
	toldAt time.Time
}

func (fs *followers) add(f *Follower) {
	if fs.all == nil {
		fs.all = map[*Follower]struct{}{}
	}
	fs.all[f] = struct{}{}
}

// tell sends each follower their message as of a seq, or gives the time to wait before that.
func (fs *followers) tell(seq int64, messageFor func(player string) []byte) (wait time.Duration) {
	if wait := tellEvery - time.Since(fs.toldAt); fs.told != seq && wait > 0 {
		return wait
	}
	if fs.told == seq {
		return 0
	}
	fs.told = seq
	for f := range fs.all {
		if f.told != seq && !f.stopped.Load() {
			f.told, fs.toldAt = seq, time.Now()
			f.send(messageFor(f.player))
		}
	}
	return 0
}

// dismiss tells the followers why the tournament can be followed no more.
func (fs *followers) dismiss(cause error) {
	for f := range fs.all {
		f.send(protocol.Encode(protocol.Reply{Type: "error", Error: protocol.Refusal(cause)}))
	}
	clear(fs.all)
}
