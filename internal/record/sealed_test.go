package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/toys"
)

var (
	toyGames = []*games.Game{toys.Wager, toys.Riddle}
	ada, lin = Player{ID: "ada", Name: "Ada"}, Player{ID: "lin", Name: "Lin"}
	elapsed  = Step{Elapsed: true}
)

func says(seat int, move string) Step { return Step{Seat: seat, Move: []byte(`"` + move + `"`)} }

// played finishes a record as a table does, and gives it as it is stored.
func played(t *testing.T, defined *games.Game, r Record, steps ...Step) string {
	t.Helper()
	game := engine.Of(defined)
	r.Format, r.Match, r.Game, r.Rules, r.Seed, r.Ended = 1, "m1", game.Info().ID, 1, Seed{7}, 1
	r.Commit, r.Salts = r.Seed.Commit(), make([]string, len(r.Seats))
	r.Salts[0] = "pepper"
	r.Describe(game)
	match := engine.Must(r.Begin(game))
	for _, s := range steps {
		testbed.Must(t, r.Add(match, game, s))
	}
	r.View, r.Outcome = engine.Must(match.View(games.Spectator)), r.OutcomeOf(match)
	return string(r.Encode())
}

// hand has an empty seat between its two players, of whom the second folds.
func hand(t *testing.T) string {
	t.Helper()
	carried := games.Carried{Table: []byte("4"), Seats: []json.RawMessage{[]byte("3"), nil, []byte("-3")}}
	r := Record{Options: games.Options{}, Seats: []Player{ada, {Empty: true}, lin}, Sitting: "m0"}
	r.SetCarried(carried)
	return played(t, toys.Wager, r, says(0, "stay"), says(2, "fold"), elapsed)
}

func riddle(t *testing.T, answer string) string {
	t.Helper()
	r := Record{Options: games.Options{"answer": answer, "hint": "round\x1b"}, Seats: []Player{ada, lin}}
	return played(t, toys.Riddle, r, says(1, "odd"), elapsed, elapsed)
}

func publicForm(whole string) string {
	return string(engine.Must(ReadHeader([]byte(whole))).Public([]byte(whole)))
}

func has(t *testing.T, text string, want bool, parts ...string) {
	t.Helper()
	for _, part := range parts {
		same(t, fmt.Sprintf("whether %s is in %s", part, text), strings.Contains(text, part), want)
	}
}

func TestARecordHasWaitsEmptySeatsAndWhatWasCarried(t *testing.T) {
	whole := hand(t)
	has(t, whole, true, `"format":3`, `{"seat":2,"move":"fold"},{"elapsed":true}]`, `{"id":"","name":"","empty":true}`,
		`"results":["won",null,"lost"]`, `"view":{"hand":5,"chips":[4,0,-4]}`)
	account, err := Verify([]byte(whole), toyGames)
	testbed.Must(t, err)
	has(t, account, true, `Player 3, "Lin": lost`, "Moves and forfeits: 2. Waits: 1", "carried over", "is sealed")
	has(t, account, false, "Player 2")

	header := engine.Must(ReadHeader([]byte(whole)))
	same(t, "the people", fmt.Sprint(header.People(), header.Sitting), "[ada lin]m0")
	same(t, "the only person", OnlyPerson([]Player{{Empty: true}, ada, {Bot: true}}), 1)
	same(t, "the record without a player who has no id", string(Unname([]byte(whole), "")), whole)
	r := Record{Seats: header.Seats, Moves: []Step{says(0, "stay"), says(2, "stay"), elapsed}}
	same(t, "whether every seat has moved", r.EverySeatMoved(), true)
	moves, _ := r.BeforeUndo(2)
	same(t, "how many moves can be taken back across a wait", moves, 0)
}

func TestVerifyFindsWhatIsFalseOfWaitsAndEmptySeats(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{`"format":3`, `"format":2`, "format 2 cannot be sealed"},
		{`{"seat":2,"move":"fold"},`, ``, "moves[1], the end of a wait: the match is not waiting"},
		{`,{"elapsed":true}`, ``, "not over after its 2 moves"},
		{`{"elapsed":true}`, `{"elapsed":true,"seat":2}`, "it is no seat's"},
		{`{"elapsed":true}`, `{"elapsed":true,"move":"stay"}`, "it is no seat's"},
		{`"seat":2`, `"seat":1`, "moves[1], by seat 1"},
		{`["pepper","",""]`, `["pepper","a",""]`, `salts[1] is "a"`},
		{`["won",null,`, `["won","lost",`, `results[1] is "lost", but the replay gives null`},
		{`"name":"Lin"`, `"empty":true`, "with 2 of 3 seats empty"},
		{`[3,null,-3]`, `[3,null]`, "carried for 2 seats"},
		{`[3,null,-3]`, `[9,null,-3]`, "view.chips[0] is 4"},
	} {
		_, err := Verify([]byte(strings.Replace(hand(t), c.from, c.to, 1)), toyGames)
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, ErrUnreadable) {
			t.Errorf("with %s as %s the error is %v; want %q", c.from, c.to, err, c.want)
		}
	}
}

func TestThePublicFormOfASealedRecordHasNoSecretAndProvesNothing(t *testing.T) {
	for _, whole := range []string{hand(t), riddle(t, "an orange")} {
		public := publicForm(whole)
		same(t, "whether it is JSON", json.Valid([]byte(public)), true)
		has(t, public, false, "seed", "salts", "pepper", "moves", "fold", "orange")
		const kept = "[sealed,commit,seats,view,results,options.hint,carried]"
		same(t, "what it keeps", gjson.Get(public, kept).Raw, gjson.Get(whole, kept).Raw)

		account, err := Verify([]byte(public), nil)
		same(t, "whether it is sealed and unchecked", account == "" && errors.Is(err, ErrSealed) && errors.Is(err, ErrUnreadable), true)
		has(t, err.Error(), true, "nothing was checked", Seed{7}.Commit())
	}
}

func TestOnlyATypedSecretSealsAMatchAndNoHeaderHasLines(t *testing.T) {
	for answer, sealed := range map[string]bool{"": false, "an orange": true} {
		whole := riddle(t, answer)
		header := engine.Must(ReadHeader([]byte(whole)))
		same(t, "whether it is sealed", header.Sealed, sealed)
		same(t, "whether all of it is public", publicForm(whole) == whole, !sealed)
		same(t, "the header's options", string(header.Options), "{}")
		has(t, engine.Must(Verify([]byte(whole), toyGames)), false, "orange", "round", "\x1b")
	}
	plain := played(t, dice.Game, Record{Seats: []Player{ada, lin}}, Step{Forfeit: Resigned})
	same(t, "the format of a match of dice", gjson.Get(plain, "format").Int(), 1)
	has(t, plain, false, "carried", "sealed", "sitting", "_options")
}

func TestASealedMatchHasViewsButNoExportAndItsErrorsQuoteNothing(t *testing.T) {
	var views []string
	collect := func(view json.RawMessage) error {
		views = append(views, string(view))
		return nil
	}
	testbed.Must(t, Views([]byte(hand(t)), toyGames, collect))
	same(t, "the number of views", len(views), 4)
	has(t, strings.Join(views, ""), false, "number")

	_, err := Export([]byte(hand(t)), toyGames, Extras{})
	same(t, "the export's error", err, ErrSealed)

	changed := games.Define(games.Def[string, int]{
		ID: "riddle", Title: "Riddle", Options: engine.Of(toys.Riddle).Info().Options,
		New: func(setup games.Setup, _ *games.Rand) games.State[string, int] { panic(setup.Options["answer"]) },
	})
	whole := []byte(riddle(t, "an orange"))
	same(t, "the error of a game that panics", Views(whole, []*games.Game{changed}, collect), errUntold)
	enough := errors.New("enough")
	same(t, "the reader's own error", Views(whole, toyGames, func(json.RawMessage) error { return enough }), enough)
}
