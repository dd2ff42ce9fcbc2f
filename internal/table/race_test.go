package table

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/thinkers"
)

// race is a game in which seats take turns to go 1 or 2 steps, and the first to ten wins.
type race struct {
	at    []int
	mover int
}

func (r *race) Moves(int) []int           { return []int{1, 2} }
func (r *race) View(games.Viewer) []int   { return r.at }
func (r *race) Ending() string            { return "ten" }
func (r *race) Why(int, int) string       { return "go 1 or 2 steps" }
func (r *race) Asides(int) []int          { return []int{0} }
func (r *race) DrawnOnTime(seat int) bool { return r.at[seat] == 3 }

func (r *race) Turn() []int {
	if slices.Max(r.at) >= 10 {
		return nil
	}
	return []int{r.mover}
}

func (r *race) Apply(seat, steps int, _ *games.Rand) {
	if r.at[seat] += steps; steps > 0 {
		r.mover = (seat + 1) % len(r.at)
	}
}

func (r *race) Results() (results []games.Result) {
	for _, at := range r.at {
		results = append(results, games.Compare(2*at, 19))
	}
	return results
}

func (r *race) Scores() (scores []games.Score) {
	for _, at := range r.at {
		scores = append(scores, games.Score{Points: at, Rank: -at})
	}
	return scores
}

// patientRace goes one step for a seat that runs out of time, and gives seat 1 twice as long.
type patientRace struct{ race }

func (*patientRace) Default(int) (int, bool) { return 1, true }
func (r *patientRace) Limit(clock time.Duration) time.Duration {
	return clock * time.Duration(1+r.mover)
}

type raceDef = games.Def[int, []int]

func defineRace(def raceDef) *games.Game {
	def.ID, def.Title = "race", "Race"
	def.Seats = func(games.Options) []int { return []int{2, 3} }
	def.Offers = []games.Offer{games.OfferDraw, games.OfferUndo}
	if def.New == nil {
		def.New = func(setup games.Setup, _ *games.Rand) games.State[int, []int] {
			return &race{at: make([]int, setup.Seats)}
		}
	}
	return games.Define(def)
}

func newPatientRace(setup games.Setup, _ *games.Rand) games.State[int, []int] {
	return &patientRace{race{at: make([]int, setup.Seats)}}
}

// startRace begins a match in a room that a create with these further fields would make.
func startRace(t *testing.T, fields string, def raceDef) *stage {
	t.Helper()
	return newRoom(t, `"game":"race"`+fields, defineRace(def)).begin()
}

// wantState holds some paths of a seat's frame to their JSON, also after a load, and after a load of the table as one entry.
func (s *stage) wantState(seat int, paths, want string) {
	s.t.Helper()
	for _, when := range []string{"now", "after a load", "after a cut"} {
		look := *s
		if when != "now" {
			if err := look.reload(s.catalog...); err != nil {
				s.t.Fatal(err)
			}
		}
		if when == "after a cut" {
			look.store(look.Whole(), nil)
		}
		frame := look.AppendTail(look.AppendHead(nil, Scene{Online: everyone, Absences: Absences{Now: s.now}}), seat)
		if got := gjson.GetBytes(frame, "["+paths+"]").Raw; got != "["+want+"]" {
			s.t.Fatalf("%s, %s is %s, want [%s]", when, paths, got, want)
		}
	}
}

// wantRecord verifies the record, and holds some paths of it to their JSON.
func (s *stage) wantRecord(paths, want string) {
	s.t.Helper()
	same(s.t, "the error of verifying", s.verify(), nil)
	same(s.t, paths, gjson.GetBytes(protocol.Encode(s.Record()), "["+paths+"]").Raw, "["+want+"]")
}

// after lets time pass with every node at work, and reports whether that called for an event.
func (s *stage) after(d time.Duration) bool {
	s.t.Helper()
	s.now += d.Milliseconds()
	e := s.Tick(Service{Now: s.now, Served: s.now}, everyone)
	if e != nil {
		s.store(e, nil)
	}
	return e != nil
}

func (s *stage) offer(seat int, kind games.Offer, on bool) (*Event, error) {
	return s.Offer(seat, s.Seats[seat].N, kind, on)
}

// computerMoves has the computer play while it is to move.
func (s *stage) computerMoves() {
	s.t.Helper()
	for q := s.Question(); q != nil; q = s.Question() {
		s.store(s.Accept(must(new(Computer).Answer(s.t.Context(), q, thinkers.NewPool(thinkers.Limit), func(err error) { s.t.Log(err) }))), nil)
	}
}

func refusalOf(game *games.Game, kind, fields string) protocol.Code {
	request := must(protocol.Decode(fmt.Appendf(nil, `{"type":%q,"game":%q,%s}`, kind, engine.Of(game).Info().ID, fields)))
	_, err := Plan([]*games.Game{game}, request.Table)
	if kind == "queue" {
		_, err = PoolFor([]*games.Game{game}, request.Table)
	}
	return codeOf(nil, err)
}
