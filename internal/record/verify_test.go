package record

import (
	_ "embed"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/blackjack"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/games/treasure"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/testbed"
)

var testGames = []*games.Game{dice.Game, rps.Game, treasure.Game, blackjack.Game}

//go:embed testdata/sample.json
var sampleFile string

// sampleRecord is a tied round, after which both seats run out of time.
var sampleRecord = strings.TrimSpace(sampleFile)

func same[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestVerifyGivesAnAccountInWhichNamesStayText(t *testing.T) {
	account, err := Verify([]byte(sampleRecord), testGames)
	testbed.Must(t, err)
	for _, want := range []string{`Rock Paper Scissors, match "m1", best_of 3`, `Player 1, "Ada[2J": lost`, `"李"`, "ended on time", "names are not part"} {
		same(t, "whether the account has "+want, strings.Contains(account, want), true)
	}
}

func TestVerifyNamesTheFirstThingWrong(t *testing.T) {
	for _, c := range []struct {
		from, to, want string
		unreadable     bool
	}{
		{`"seed":"0`, `"seed":"1`, "the SHA-256 of the seed is", false},
		{`["a",""]`, `["a:b",""]`, `salts[0] is "a:b"`, false},
		{`["a",""]`, `["a"]`, "1 salts for 2 seats", false},
		{`,{"id":"p2","name":"李"}`, ``, "cannot be played with 1 seats", false},
		{`"best_of":3`, `"best_of":4`, "best_of must be one of", false},
		{`"best_of":3`, `"best_of":1`, "moves[2], by seat 1: the match is over", false},
		{`0,"move":"rock"`, `0,"move":"fly"`, "moves[0], by seat 0: that is not a legal move", false},
		{`0,"move":"rock"`, `0,"move":"rock","forfeit":"resigned"`, "both a move and a forfeit", false},
		{`1,"forfeit":"timeout"`, `1,"forfeit":"bored"`, `"bored" is no way to forfeit`, false},
		{`,{"seat":0,"forfeit":"timeout"}`, ``, "format 1 cannot have it", false},
		{`,{"seat":1,"forfeit":"timeout"},{"seat":0,"forfeit":"timeout"}`, ``, "not over after its 2 moves", false},
		{`"why":""`, `"why":"luck"`, `view.rounds[0].why is "luck", but the replay gives ""`, false},
		{`["lost","lost"]`, `["lost","won"]`, `results[1] is "won"`, false},
		{`"reason":"timeout"`, `"reason":"played"`, `reason is "played"`, false},
		{sampleRecord, " \n", "it is empty", true},
		{`"timeout"}`, `"timeo`, "not JSON", true},
		{`"reason":"timeout"}`, `"reason"`, "cut off", true},
		{sampleRecord, "[1]", "no field format", true},
		{`"format":1`, `"format":4`, "format 4, newer", true},
		{`"rules":1`, `"rules":2`, "version 2 of the rules", true},
		{`"rps"`, `"chess"`, `"chess" is not one`, true},
		{`"match":"m1"`, `"match":1`, "its field match cannot be a JSON number", true},
		{`"seed":"0`, `"seed":"`, "64 hexadecimal digits", true},
	} {
		_, err := Verify([]byte(strings.Replace(sampleRecord, c.from, c.to, 1)), testGames)
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, ErrUnreadable) != c.unreadable {
			t.Errorf("with %.40s as %s the error is %v; want %q, unreadable %v", c.from, c.to, err, c.want, c.unreadable)
		}
	}
}

func TestThereIsAViewForTheStartAndEachStep(t *testing.T) {
	var views []json.RawMessage
	collect := func(view json.RawMessage) error {
		views = append(views, view)
		return nil
	}
	err := Views([]byte(sampleRecord), testGames, collect)
	testbed.Must(t, err)
	same(t, "the number of views", len(views), 5)
	same(t, "whether a spectator sees the first pick", strings.Contains(string(views[1]), "rock"), false)
	err = Views([]byte("{}"), testGames, collect)
	same(t, "whether nonsense is unreadable", errors.Is(err, ErrUnreadable), true)
}

// A panic comes back as a BrokenError, and no input may cause one in a sound game.
func FuzzRecord(f *testing.F) {
	f.Add(sampleRecord)
	for _, game := range []string{"dice", "treasure", "blackjack"} {
		f.Add(strings.NewReplacer(`"rps"`, `"`+game+`"`, `"best_of":3`, "", `"name":"李"`, `"bot":true`).Replace(sampleRecord))
	}
	f.Fuzz(func(t *testing.T, record string) {
		account, err := Verify([]byte(record), testGames)
		if _, broken := errors.AsType[*engine.BrokenError](err); broken || (err == nil) == (account == "") || strings.Contains(account, "\x1b") {
			t.Fatalf("the account is %q and the error %v", account, err)
		}
	})
}
