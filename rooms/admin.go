package rooms

import (
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// describeWithin is how long a list waits for rooms, whose game may never return.
const describeWithin = 2 * time.Second

// CloseRoom ends a room on every node. A match that is running gets no result.
func (h *House) CloseRoom(code string) error {
	arrived := time.Now()
	return h.in(code, func(r *room) error {
		return r.change(arrived, func() (*table.Event, error) {
			if r.journal.Len() == 0 || r.table.Closed() != "" {
				return nil, errNoRoom(code)
			}
			if err := r.ends.tell(&r.table); err != nil { // a match that has ended keeps its record
				return nil, err
			}
			return table.Close(protocol.LeftClosed), nil
		})
	})
}

// Occupied lists the rooms that have a connection on this node, in the order of their codes: all
// that come after a code, or at least n. It counts only this node's spectators. Of a room that
// does not answer it gives only the code.
func (h *House) Occupied(after string, n int) (listings []*protocol.Listing) {
	rooms := h.rooms.All()
	codes := slices.DeleteFunc(slices.Sorted(maps.Keys(rooms)), func(code string) bool { return code <= after })
	for batch := range slices.Chunk(codes, n) {
		described := make([]chan *protocol.Listing, len(batch))
		for i, code := range batch {
			described[i] = rooms[code].describe()
		}
		deadline := time.Now().Add(describeWithin)
		for i, code := range batch {
			listing := &protocol.Listing{Room: code, Seats: []byte("[]")}
			select {
			case listing = <-described[i]:
			case <-time.After(max(time.Until(deadline), actor.RetryEvery)):
			}
			if listing != nil {
				listings = append(listings, listing)
			}
		}
		if len(listings) >= n {
			break
		}
	}
	return listings
}

// describe brings the room's listing, or nil if nobody is in it here.
func (r *room) describe() chan *protocol.Listing {
	described := make(chan *protocol.Listing, 1)
	var listing atomic.Pointer[protocol.Listing] // a room that is abandoned is done on another goroutine
	r.shell.Post(actor.Task{Done: func(error) { described <- listing.Load() }, Do: func() error {
		if !r.viewers.empty() {
			listing.Store(r.listing(len(r.viewers.spectators)))
		}
		return nil
	}})
	return described
}
