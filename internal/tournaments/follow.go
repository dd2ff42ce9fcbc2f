package tournaments

import (
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

// Follower is one connection's following of a tournament.
type Follower struct {
	director *director
	player   string
	send     func(message []byte)
	told     int64 // the seq; guarded by the director's mu
}

// Follow sends a tournament as a player sees it, at once and whenever it changes. Send must not block.
func (all *Tournaments) Follow(code, player string, send func(message []byte)) (f *Follower, err error) {
	err = all.use(code, func(d *director) error {
		if err := d.catchUp(); err != nil {
			return err
		}
		f = &Follower{director: d, player: player, send: send}
		d.followers[f] = struct{}{}
		d.tellOne(f)
		return nil
	})
	return f, err
}

// Stop takes nil too.
func (f *Follower) Stop() {
	if f != nil {
		f.director.mu.Lock()
		defer f.director.mu.Unlock()
		delete(f.director.followers, f)
	}
}

func (d *director) tell() {
	for f := range d.followers {
		if f.told != d.seq {
			d.tellOne(f)
			d.toldAt = time.Now()
		}
	}
}

func (d *director) tellOne(f *Follower) {
	f.told = d.seq
	f.send(d.show().bulletin.messageFor(f.player))
}

// dismissFollowers is for a tournament that has expired.
func (d *director) dismissFollowers() {
	for f := range d.followers {
		f.send(protocol.Encode(protocol.Reply{Type: "error", Error: protocol.Refusal(errNotFound)}))
	}
	clear(d.followers)
}
