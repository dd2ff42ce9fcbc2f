package tournaments

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/refusals"
)

// stage is a tournament whose host is "host", and whose players' ids are letters.
type stage struct {
	tournament
	t       *testing.T
	matches int
}

func opened(t *testing.T, format, players string) *stage {
	s := &stage{t: t, tournament: tournament{Code: "K7QW2M", Host: "host", Format: format, Phase: open}}
	for id := range strings.SplitSeq(players, "") {
		s.store(s.enter(entrant{ID: id, Name: strings.ToUpper(id)}))
	}
	return s
}

func begun(t *testing.T, format, players string) *stage {
	s := opened(t, format, players)
	s.store(s.begin("host", 1))
	return s
}

// store applies an event as another node would, from its stored form, and then any round that is called for.
func (s *stage) store(e *event, err error) {
	s.t.Helper()
	if err != nil || e == nil {
		s.t.Fatalf("there is no event to store: %v", err)
	}
	if e, err = decode(e.Encode(nil)); err != nil {
		s.t.Fatal(err)
	}
	if s.apply(e, 1); s.roundIsOver() {
		s.store(s.nextRound(), nil)
	}
}

// room gives the arrangement that a player is in.
func (s *stage) room(player string) protocol.Arrangement {
	s.t.Helper()
	for _, p := range s.round() {
		if p.Scores == nil && (p.Players[0] == s.find(player) || p.Players[1] == s.find(player)) {
			return s.arrangement(p)
		}
	}
	s.t.Fatalf("%s has no room", player)
	return protocol.Arrangement{}
}

func (s *stage) hear(outcome protocol.Outcome) {
	s.t.Helper()
	outcomes := map[string]protocol.Outcome{outcome.Room: outcome}
	s.store(s.takeNews(nil, outcomes), nil)
	same(s.t, "the event for an outcome that is told again", s.takeNews(map[string]bool{outcome.Room: true}, outcomes), nil)
}

// closes ends a player's room with their result and the other's, after this match or none.
func (s *stage) closes(player, match string, results ...string) {
	s.t.Helper()
	a := s.room(player)
	if a.Players[1].ID == player && results != nil {
		results = []string{results[1], results[0]}
	}
	s.hear(protocol.Outcome{Room: a.Room, Match: match, Results: results})
}

func (s *stage) plays(player string, results ...string) {
	s.t.Helper()
	s.matches++
	s.closes(player, fmt.Sprint("m", s.matches), results...)
}

func (s *stage) shows(path, want string) {
	s.t.Helper()
	same(s.t, path, gjson.GetBytes(protocol.Encode(s.view(1)), path).Raw, want)
}

func (s *stage) tells(player, path, want string) {
	s.t.Helper()
	same(s.t, path, gjson.GetBytes(s.messages(s.view(1)).messageFor(player, 1), path).Raw, want)
}

func reply(e *event, err error) protocol.Code {
	switch {
	case err != nil:
		return refusals.Of(err).Code
	case e == nil:
		return "no change"
	}
	return "ok"
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestSeedsGoByRatingAndThenByEntry(t *testing.T) {
	s := opened(t, "knockout", "")
	for i, rating := range []float64{1500, 1400, 1600, 1500} {
		s.store(s.enter(entrant{ID: "abcd"[i : i+1], Rating: rating}))
	}
	s.shows("players.#.[id,seed]", `[["c",1],["a",2],["d",3],["b",4]]`)
}

func TestPlayersAreToldOfARoomOnceItIsMade(t *testing.T) {
	s := begun(t, "knockout", "abc")
	s.tells("b", "[room,undecided,live,you.opponent.name]", `[1,[],"C"]`)
	room := s.room("b").Room
	s.store(s.takeNews(map[string]bool{room: true}, nil), nil)
	s.tells("b", "room", `"`+room+`"`)
	s.tells("a", "[room,you.opponent,you.result,live.0.names.#]", `["won",2]`)
	s.store(s.withdraw("b", "b"))
	s.tells("b", "room", "")
	same(t, "whether the room is to know", slices.Contains(s.room("b").Withdrawn, true), true)
}

func TestAKnockoutsDrawIsPlayedAgainWithTheSeatsChanged(t *testing.T) {
	s := begun(t, "knockout", "ab")
	first := s.room("a")
	s.plays("a", "draw", "draw")
	second := s.room("a")
	same(t, "whether the room is new", second.Room != first.Room, true)
	same(t, "who has seat 0", second.Players[0], first.Players[1])
	s.tells("a", "[you.draws,you.out]", "[1]")
	s.plays("b", "won", "lost")
	s.shows("[phase,rounds.0.0.[players,matches,results],players.#.[id,points]]", `["finished",[["a","b"],["m1","m2"],["lost","won"]],[["b",1],["a",0]]]`)
	s.tells("a", "you.out", "true")
}

func TestAfterFiveDrawsTheHigherSeedGoesOn(t *testing.T) {
	s := begun(t, "knockout", "abc")
	for range 4 {
		s.plays("c", "draw", "draw")
	}
	s.plays("c", "won", "won")
	s.shows("[rounds.0.1.[matches.#,results],rounds.1.0.players]", `[[5,["draw","draw"]],["b","a"]]`)
	s.shows(`players.#(id=="c").[points,rank]`, "[0.5,3]")
}

func TestARoomThatFailsIsPlayedAgainOnceAndThenDrawn(t *testing.T) {
	s := begun(t, "swiss", "ab")
	first := s.room("a")
	s.closes("a", "")
	same(t, "the seats of the second room", slices.Equal(s.room("a").Players, first.Players), true)
	s.closes("a", "")
	s.shows("[phase,rounds.0.0.[matches,results],players.#.rank]", `["finished",[[],["draw","draw"]],[1,1]]`)
}

func TestTwoNoShowsWithdrawAPlayerAndTwoLossesDoNot(t *testing.T) {
	s := begun(t, "round_robin", "abc")
	for s.Phase == running {
		if a := s.arrangement(s.round()[0]); a.Players[0].ID == "a" || a.Players[1].ID == "a" {
			s.shows(`players.#(id=="a").withdrawn`, "")
			s.closes("a", "", "lost", "won")
		} else {
			s.plays("b", "lost", "lost")
		}
	}
	s.shows("players.#.[id,lost,withdrawn]", `[["b",1],["c",1],["a",0,true]]`)
}

func TestIfBothLoseInAKnockoutBothAreOut(t *testing.T) {
	s := begun(t, "knockout", "abcd")
	s.closes("a", "", "lost", "lost")
	s.plays("c", "won", "lost")
	s.shows("[phase,players.#.[id,rank]]", `["finished",[["c",1],["b",2],["a",3],["d",3]]]`)
}

func TestWhomTheHostRemovesCannotEnterAgain(t *testing.T) {
	s := opened(t, "swiss", "abcd")
	same(t, "a player's removing another", reply(s.withdraw("a", "b")), "forbidden")
	s.store(s.withdraw("a", "a"))
	same(t, "withdrawing twice", reply(s.withdraw("a", "a")), "no change")
	s.store(s.enter(entrant{ID: "a"}))
	s.store(s.withdraw("host", "b"))
	same(t, "removing someone who never entered", reply(s.withdraw("host", "z")), "no change")
	s.store(s.enter(entrant{ID: "z"}))
	s.store(s.withdraw("z", "z"))
	s.store(s.withdraw("host", "z"))
	s.tells("b", "[barred,entered]", "[true,3]")
	s.store(s.begin("host", 1))
	s.store(s.withdraw("c", "c"))
	s.store(s.withdraw("host", "c"))
	for _, id := range []string{"b", "c", "z"} {
		same(t, id+"'s entry", reply(s.enter(entrant{ID: id})), "forbidden")
		same(t, id+"'s second removal", reply(s.withdraw("host", id)), "no change")
	}
}

func TestEntrantsAndBarsAreLimited(t *testing.T) {
	s := opened(t, "knockout", "")
	for i := range 1024 {
		s.store(s.enter(entrant{ID: fmt.Sprint("out", i)}))
		s.store(s.withdraw("host", fmt.Sprint("out", i)))
		s.store(s.enter(entrant{ID: fmt.Sprint("in", i)}))
	}
	same(t, "one more entry", reply(s.enter(entrant{ID: "late"})), "room_full")
	same(t, "one more bar", reply(s.withdraw("host", "in0")), "forbidden")
	s.store(s.begin("host", 1))
	s.store(s.withdraw("host", "in0"))
	if size := len(s.messages(s.view(1)).messageFor("in1", 1)); size > 1500 {
		t.Errorf("a follower is sent %d bytes", size)
	}
}

func (s *stage) eraseAt(at int64, player string) *event {
	return s.erase(erasure.Mark{Player: player, At: at})
}

func TestAnErasedPlayerLeavesNothingButABar(t *testing.T) {
	s := opened(t, "swiss", "abcz")
	same(t, "the event of an erasure before the entry", s.eraseAt(0, "z"), nil)
	s.store(s.eraseAt(1, "z"), nil)
	s.store(s.enter(entrant{ID: "y"}))
	s.store(s.withdraw("y", "y"))
	s.store(s.eraseAt(1, "y"), nil)
	same(t, "the leavers", len(s.Leavers), 0)
	s.store(s.begin("host", 1))
	s.store(s.withdraw("host", "a"))
	for _, id := range []string{"a", "b", "host"} {
		s.store(s.eraseAt(1, id), nil)
		same(t, "the event of a second erasure", s.eraseAt(1, id), nil)
	}
	s.shows("[host,players.#.[name,withdrawn]]", `["",[["C"],["Deleted player",true],["",true]]]`)
	same(t, "the bars", fmt.Sprint(s.Barred), "[a]")
}

func TestWhatANewerNodeStoredIsNotGuessedAt(t *testing.T) {
	for _, data := range []string{`{"pauses":true}`, `{"whole":{"format":"ladder"}}`} {
		if _, err := decode([]byte(data)); err == nil {
			t.Errorf("%s was taken", data)
		}
	}
}
