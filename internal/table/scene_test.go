package table

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/blackjack"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/games/treasure"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

var testGames = []*games.Game{dice.Game, rps.Game, treasure.Game, blackjack.Game}

// stage is a table, with the journal that it would have.
type stage struct {
	Table
	t       testing.TB
	catalog []*games.Game
	now     int64
	lag     time.Duration // the round trip of every move
	journal [][]byte
	stamps  []int64
}

// newRoom makes a room as a create with these fields would, with a person in every seat that is not the computer's.
func newRoom(t testing.TB, fields string, catalog ...*games.Game) *stage {
	t.Helper()
	s := &stage{t: t, catalog: append(catalog, testGames...), now: 1000}
	request := must(protocol.Decode([]byte(`{"type":"create",` + fields + `}`)))
	s.store(must(Plan(s.catalog, request.Table)).Whole(), nil)
	for i := 0; s.Open(); i++ {
		s.store(s.Sit("", Player{ID: fmt.Sprint("p", i), Name: fmt.Sprint("Player ", i)}, nil))
	}
	return s
}

// store applies an event as another node would: from its stored form.
func (s *stage) store(e *Event, err error) {
	s.t.Helper()
	if err != nil || e == nil {
		s.t.Fatalf("there is no event to store: %v", err)
	}
	if e.Cuts() {
		s.journal, s.stamps = nil, nil
	}
	s.journal, s.stamps = append(s.journal, e.Encode(nil)), append(s.stamps, s.now)
	if err := s.Apply(must(Decode(e.Encode(nil))), s.now, s.catalog); err != nil {
		s.t.Fatal(err)
	}
}

func everyone(string) bool { return true }

func (s *stage) begin() *stage {
	s.t.Helper()
	for player := range s.People {
		s.store(s.Ready(s.SeatOf(player), "", nil))
	}
	s.store(s.Start(nil, everyone, s.now), nil)
	return s
}

func (s *stage) move(seat int, move any) (*Event, error) {
	return s.Move(seat, s.Seats[seat].N, protocol.Encode(move), s.lag)
}

// reload loads the journal in a program that has these games.
func (s *stage) reload(catalog ...*games.Game) error {
	s.Table, s.catalog = Table{}, catalog
	for i, data := range s.journal {
		if err := s.Apply(must(Decode(data)), s.stamps[i], catalog); err != nil {
			return err
		}
	}
	return nil
}

func (s *stage) verify() error {
	_, err := record.Verify(must(json.Marshal(s.Record())), s.catalog)
	return err
}

func codeOf(_ *Event, err error) protocol.Code {
	if err == nil {
		return "ok"
	}
	return protocol.Refusal(err).Code
}

func same[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// talk is a game in which two seats take turns to say anything, until one says "end".
type talk struct{ said []string }

func (*talk) Moves(int) []string                        { return []string{"a", "b", "c"} }
func (*talk) Legal(int, string) bool                    { return true }
func (*talk) Results() []games.Result                   { return []games.Result{games.Draw, games.Draw} }
func (t *talk) View(games.Viewer) []string              { return t.said }
func (t *talk) Apply(_ int, move string, _ *games.Rand) { t.said = append(t.said, move) }

func (t *talk) Turn() []int {
	if len(t.said) > 0 && t.said[len(t.said)-1] == "end" {
		return nil
	}
	return []int{len(t.said) % 2}
}

func defineTalk(def games.Def[string, []string]) *games.Game {
	def.ID, def.Title = "talk", "Talk"
	def.New = func(games.Setup, *games.Rand) games.State[string, []string] { return &talk{} }
	return games.Define(def)
}

func allViews(data []byte, catalog []*games.Game) (views []json.RawMessage, err error) {
	err = record.Views(data, catalog, func(view json.RawMessage) error {
		views = append(views, view)
		return nil
	})
	return views, err
}

func must[T any](value T, err error) T { return engine.Must(value, err) }
