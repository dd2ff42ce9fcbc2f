package rooms

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/protocol"
)

const (
	// maxLoads is how many rooms the node loads at once only to summarize them.
	maxLoads = 8
	// doubtFor is a little longer than it takes to give up a node that has died.
	doubtFor = 4 * time.Second
)

// summarized is the room as of its last summary on this node.
type summarized struct {
	seq             int64
	people, present []string
	// doubtedAt is when one who seemed present last asked for their places. They may have come from a node that has died.
	doubtedAt time.Time
}

// people lists those who sit here or host, and those of them who have the room open.
func (r *room) people(all, present []string) (_, _ []string) {
	t := &r.table
	for player := range t.People { // slices.AppendSeq would move the caller's array to the heap
		all = append(all, player)
	}
	if t.Host != "" && t.SeatOf(t.Host) < 0 {
		all = append(all, t.Host)
	}
	for _, player := range all {
		if r.presence.online(player) || t.IsHost(player) && r.presence.hostPresent(player) {
			present = append(present, player)
		}
	}
	return all, present
}

// summarize tells the room's people of a change while any is elsewhere, and of
// each coming and going. A match whose players are all present pays nothing.
func (r *room) summarize() {
	var space [2][8]string
	people, present := r.people(space[0][:0], space[1][:0])
	last := &r.summarized
	regrouped := !slices.Equal(people, last.people) || !slices.Equal(present, last.present)
	missed := len(present) < len(people) && r.journal.Wrote() || time.Since(last.doubtedAt) < doubtFor
	if regrouped || missed && last.seq != r.journal.Last().Seq {
		r.leaveSummary()
	}
}

func (r *room) leaveSummary() places.Summary {
	s, entry := r.table.Summary(), r.journal.Last()
	people, present := r.people(nil, nil)
	s.Room, s.Seq, s.Present, s.Away = r.code, entry.Seq, present, maps.Clone(r.presence.away)
	s.Former = slices.DeleteFunc(r.summarized.people, func(player string) bool { return slices.Contains(people, player) })
	r.summarized = summarized{entry.Seq, people, present, r.summarized.doubtedAt}
	r.stored.Summarize(entry.ID, protocol.Encode(s))
	return s
}

// recallAbsences gives a room that has just been loaded the absences that it had
// when it left memory. None counts from before a gap, which may have hidden a return.
func (r *room) recallAbsences() {
	if r.journal.Len() == 0 || r.until(r.service.Gap) > -lingerFor { // then no room has lingered and left since the gap
		return
	}
	var s places.Summary
	if json.Unmarshal(r.house.store.Summaries([]string{r.code})[0], &s) != nil || s.Seq != r.journal.Last().Seq {
		return
	}
	for key, since := range s.Away {
		s.Away[key] = max(since, r.service.Gap)
	}
	r.presence.away = s.Away
}

// Summaries gives one for each room where a player sits or is the host. A room is loaded
// only if its summary is missing or has the player present, as a crash leaves them.
func (h *House) Summaries(ctx context.Context, player string) (summaries []places.Summary, err error) {
	rooms, err := h.placesOf(ctx, player)
	if err != nil {
		return nil, err
	}
	summaries = make([]places.Summary, 0, len(rooms))
	for _, room := range rooms {
		var s places.Summary
		if json.Unmarshal(room.summary, &s) != nil || slices.Contains(s.Present, player) {
			if s, err = h.summarizeAfresh(ctx, room.code, player); err != nil {
				return nil, err
			}
		}
		if s.Room != "" {
			summaries = append(summaries, s)
		}
	}
	return summaries, nil
}

// summarizeAfresh gives an empty summary for a room that has ended, or that this node cannot serve.
func (h *House) summarizeAfresh(ctx context.Context, code, player string) (s places.Summary, err error) {
	if err := h.loads.Acquire(ctx, 1); err != nil {
		return s, err
	}
	defer h.loads.Release(1)
	err = h.in(code, true, func(r *room) error {
		r.journal.ReadAgain()
		err := r.advance()
		if err == nil && !r.gone {
			s = r.leaveSummary()
		}
		if slices.Contains(s.Present, player) && r.presence.shared() { // only a room in memory notices a node's death
			r.presence.visitedAt, r.summarized.doubtedAt = time.Now(), time.Now()
		}
		return err
	})
	if errors.Is(err, errHandedOver) || protocol.Refusal(err).Code != protocol.Unavailable {
		err = nil
	}
	return s, err
}
