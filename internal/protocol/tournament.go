package protocol

import (
	"encoding/json"
	"regexp"

	"golang.org/x/text/unicode/norm"
)

// Organize is what an organize asks for, beside a [Table]. A number left out is nil.
type Organize struct {
	Name, Format          string
	Rounds, Wait, Minutes *int
	// Starts is in Unix milliseconds.
	Starts *int64
	// After is the code of an earlier tournament, as it was typed.
	After  string
	Public bool
}

// Terms is what each room of a tournament is like. Its times are in seconds.
type Terms struct {
	Game string
	// Options are without those of lines. Texts has the ones of them that are not empty, and is for no client.
	Options                json.RawMessage
	Texts                  map[string]string
	Clock, Bank, Increment int
	Chat                   string
	// Wait is how long the players have to come.
	Wait  int
	Rated bool
	// Seats is how many play in each. Earlier releases stored 0 for two.
	Seats int
}

// Arrangement is a room for one match between these players, by seat.
type Arrangement struct {
	Room, Tournament string
	// Name is the tournament's, and Round counts from 1.
	Name    string
	Round   int
	Terms   Terms
	Players []Player
	// Entered is when each gave their name.
	Entered []int64
	// Withdrawn players forfeit. Removed says which of them the host took out.
	Withdrawn, Removed []bool
}

// Outcome is how an arranged room came out. It has no Match if someone did not come, and no Results either if the room failed.
type Outcome struct {
	Room, Tournament, Match string
	Results                 []string
	// Reason is that of the match's record.
	Reason string
}

var tournamentLink = regexp.MustCompile(`(?is)^.*/t/([^/?#]*).*$`)

// ParseTournamentCode reads a code as people type or paste it, a whole link included.
func ParseTournamentCode(typed string) (string, error) {
	code, ok := parseCode(tournamentLink.ReplaceAllString(norm.NFKC.String(typed), "$1"), codeLength)
	if !ok {
		return "", NotFound.Errorf("that is not a tournament's code; a code has %d letters and digits, like K7QW2M", codeLength)
	}
	return code, nil
}

func readOrganize(r *Request, f *fields) {
	r.Organize = &Organize{Name: f.text("name"), Format: f.text("format"), Rounds: f.maybeInt("rounds"), Wait: f.maybeInt("wait")}
	r.Organize.Minutes, r.Organize.Starts, r.Organize.After = f.maybeInt("minutes"), f.maybeTime("starts"), f.text("after")
	r.Table = readTable(f)
	r.Organize.Public, r.Table.Rated = f.flag("public", false), f.flag("rated", false)
	r.Table.Chat = f.maybeText("chat")
	readClock(r.Table, f)
}

func readAmend(r *Request, f *fields) {
	readTournament(r, f)
	readOrganize(r, f)
}

func readPause(r *Request, f *fields) {
	readTournament(r, f)
	r.On = f.flag("on", true)
}

func readTournament(r *Request, f *fields) {
	r.Tournament = need(f, "tournament", f.maybeText("tournament"))
}

func readFollow(r *Request, f *fields) {
	if r.On = f.flag("on", true); r.On {
		readTournament(r, f)
	}
}

func readWithdraw(r *Request, f *fields) {
	readTournament(r, f)
	if r.Player = f.text("player"); len(r.Player) > maxPlayerID {
		f.refuse("player", "a player's id")
	}
}

func readEntrantsName(r *Request, f *fields) {
	readTournament(r, f)
	r.Name, r.Player = need(f, "name", f.maybeText("name")), f.text("player")
	if r.Player == "" || len(r.Player) > maxPlayerID {
		f.refuse("player", "a player's id")
	}
}
