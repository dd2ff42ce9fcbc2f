package rooms

import "github.com/parlor/parlor/internal/protocol"

// list keeps a public room in the lobby, while anyone is in it. Spectators
// alone don't keep it there once all its players and its host have gone.
func (r *room) list() {
	if !r.table.Public {
		return
	}
	people := r.people(nil)
	deserted := len(people) > 0 && len(r.present(nil, people)) == 0
	if r.viewers.empty() || r.table.Locked || deserted {
		r.house.listings.Delete(r.code)
	} else {
		r.house.listings.Store(r.code, r.listing(r.viewers.watching()))
	}
}

func (r *room) listing(spectators int) *protocol.Listing {
	t, scene := &r.table, r.scene()
	scene.Since = nil // or the lobby would differ each time
	return &protocol.Listing{
		Room: r.code, Seq: scene.Seq, Game: t.Game, Options: t.OptionsJSON(), Phase: t.Phase(),
		Seats: t.AppendSeats(nil, scene), Spectators: spectators, Open: t.Open(),
	}
}
