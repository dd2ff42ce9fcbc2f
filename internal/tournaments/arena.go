package tournaments

import (
	"cmp"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

const (
	// maxPairings is how many an arena makes before it ends early.
	maxPairings = 100_000
	// seatsKept is how many of a player's latest seats are weighed when the next is chosen.
	seatsKept = 8
)

// run is what an arena keeps of one player's decided pairings.
type run struct {
	formats.Total
	Last  *pairing `json:"last,omitempty"`
	Seats []int    `json:"seats,omitempty"`
	// Free is when the last was decided.
	Free int64 `json:"free,omitempty"`
}

func (t *tournament) isArena() bool { return t.Format == formats.Arena }

func (t *tournament) seats() int { return cmp.Or(t.Terms.Seats, 2) }

// turnOver moves an arena's decided pairings from its round to their players' runs and its history, and adds new ones.
func (t *tournament) turnOver(pairs []pairing, at int64) {
	for _, p := range t.round() {
		if p.undecided() || p.Void {
			continue
		}
		t.Decided = append(t.Decided, p)
		for seat, player := range p.Players {
			r := &t.Entrants[player].Run
			r.Add(p.Scores[seat], p.forfeited())
			r.Last, r.Free = &pairing{Players: p.Players, Scores: p.Scores, Room: p.Room, Reason: p.Reason}, at
			r.Seats = slices.Concat(r.Seats[max(0, len(r.Seats)+1-seatsKept):], []int{seat})
		}
	}
	t.Rounds[0] = append(slices.DeleteFunc(t.round(), func(p pairing) bool { return !p.undecided() }), pairs...)
	t.Paired += len(pairs)
}

// playing says of each entrant whether they have a pairing under way.
func (t *tournament) playing() []bool {
	playing := make([]bool, len(t.Entrants))
	for _, p := range t.round() {
		for _, player := range p.Players {
			if p.undecided() {
				playing[player] = true
			}
		}
	}
	return playing
}

// pairFree pairs those who are free and following, given the time since which each follower has been one.
// If it holds some back for better company, it says for how long.
func (t *tournament) pairFree(following map[string]int64, now int64) (e *event, again time.Duration) {
	if t.Phase != running || t.Finishing || now >= t.Ends {
		return nil, 0
	}
	if t.Paired >= maxPairings {
		return t.stopPairing(tooManyPairings), 0
	}
	var free []formats.Free
	othersMayCome := false // as one who is still looking at a result may
	for player, playing := range t.playing() {
		who := &t.Entrants[player]
		switch since, follows := following[who.ID]; {
		case who.Withdrawn || who.Paused:
		case playing || !follows:
			othersMayCome = true
		default:
			free = append(free, who.Run.free(player, now-max(since, who.Run.Free)))
		}
	}
	tables, again := formats.PairArena(free, t.seats(), othersMayCome)
	if len(tables) == 0 {
		return nil, again
	}
	e = &event{}
	for i, players := range tables[:min(len(tables), maxPairings-t.Paired)] {
		e.Pairs = append(e.Pairs, pairing{Players: players, Slot: t.Paired + i, Room: protocol.NewRoomCode()})
	}
	return e, again
}

func (r *run) free(player int, waitedMS int64) formats.Free {
	f := formats.Free{Player: player, Score: r.HalfPoints(), Seats: r.Seats, Waited: time.Duration(max(0, waitedMS)) * time.Millisecond}
	if r.Last != nil {
		f.Last = r.Last.opponents(player)
	}
	return f
}

func (t *tournament) pause(player string, on bool) (*event, error) {
	switch at := t.find(player); {
	case !t.isArena():
		return nil, protocol.BadRequest.Englishf("only an arena can be paused; withdraw, and enter again")
	case t.Phase == finished:
		return nil, protocol.WrongPhase.Errorf("this tournament is over")
	case at < 0 || t.Entrants[at].Withdrawn:
		return nil, protocol.Forbidden.Errorf("you are not in this tournament; enter it first")
	default:
		return t.setPaused(at, on), nil
	}
}

// setPaused is the player's own choice, so it ends an absence either way.
func (t *tournament) setPaused(at int, on bool) *event {
	who := t.Entrants[at]
	if who.Paused == on && !who.isAbsent() {
		return nil
	}
	who.Paused, who.NoShows = on, 0
	return &event{Entrants: map[int]entrant{at: who}}
}
