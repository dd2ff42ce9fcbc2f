package record

import (
	"cmp"
	"slices"

	"github.com/segmentio/encoding/json"
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// newestRecord is the highest format that this program reads. A record has the lowest that can hold its steps.
const newestRecord = 3

// usualSteps is what a record has room for at first, so that a short match never copies its steps.
const usualSteps = 12

// These limits end a match that never would, and keep its record small enough to verify.
const (
	MaxSteps     = 10_000
	MaxStepBytes = 768 << 10
	MaxUndos     = 100
)

// Player is a person or the computer, as journals and records store them.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitempty"`
	// Deleted marks [Nobody].
	Deleted bool `json:"deleted,omitempty"`
	// Empty marks a seat that is not in the match. It has no id and no name.
	Empty bool `json:"empty,omitempty"`
}

// Person is true of somebody whom a record names: not the computer, an erased player or an empty seat.
func (p Player) Person() bool { return !p.Bot && !p.Deleted && !p.Empty }

// Record is a match. While it runs it lacks View and all after it but for Teams that the players chose, and is a secret.
type Record struct {
	Format    int           `json:"format"`
	Match     string        `json:"match"`
	Game      string        `json:"game"`
	Rules     int           `json:"rules"`
	Options   games.Options `json:"options"`
	Clock     int           `json:"clock,omitempty"`
	Bank      int           `json:"bank,omitempty"`
	Increment int           `json:"increment,omitempty"`
	Days      int           `json:"days,omitempty"`
	Level     int           `json:"level,omitempty"`
	// Sealed is true of a match whose seed, salts, moves and secret options are for the owner alone.
	Sealed bool `json:"sealed,omitempty"`
	// SecretOptions and LinesOptions name those of Options, so that a reader needs no game to leave them out.
	SecretOptions []string `json:"secret_options,omitempty"`
	LinesOptions  []string `json:"lines_options,omitempty"`
	// Event is the name of the match's tournament. A record lacks the code, which opens the tournament's list of players.
	Event string `json:"event,omitempty"`
	Round int    `json:"round,omitempty"`
	// Rated is true of a running match that will be, unless it comes to nothing.
	Rated bool     `json:"rated,omitempty"`
	Seats []Player `json:"seats"`
	// Carried is what the room's last match left to this one, or nil: see [Record.SetCarried].
	Carried *games.Carried `json:"carried,omitempty"`
	// Sitting is the id of the first of the matches that a continuous table has played one after another.
	Sitting string   `json:"sitting,omitempty"`
	Commit  string   `json:"commit"`
	Seed    Seed     `json:"seed"`
	Salts   []string `json:"salts"`
	Moves   []Step   `json:"moves"`

	View json.RawMessage `json:"view,omitempty"`
	Outcome
	// Away has the seats that a stand-in was playing at the end.
	Away  []int `json:"away,omitempty"`
	Ended int64 `json:"ended,omitempty"`
}

// Encode gives the record as it is stored.
func (r *Record) Encode() []byte {
	data := engine.Must(json.Marshal(r))
	if !slices.ContainsFunc(r.Moves, func(s Step) bool { return s.Elapsed }) {
		return data
	}
	// The end of a wait has no seat. A MarshalJSON of Step would slow the records of all other games.
	steps := make([]any, len(r.Moves))
	for i, s := range r.Moves {
		steps[i] = s
		if s.Elapsed {
			steps[i] = json.RawMessage(`{"elapsed":true}`)
		}
	}
	return replace(data, gjson.GetBytes(data, "moves"), engine.Must(json.Marshal(steps)))
}

// replace gives a copy of some JSON with another value in place of one that was found in it.
func replace(data []byte, found gjson.Result, with []byte) []byte {
	return slices.Concat(data[:found.Index], with, data[found.Index+len(found.Raw):])
}

// Results has each seat's result. That of an empty seat is "", and null in JSON.
type Results []games.Result

// MarshalJSON implements [json.Marshaler].
func (r Results) MarshalJSON() ([]byte, error) {
	orNull := make([]*games.Result, len(r))
	for seat := range r {
		if r[seat] != "" {
			orNull[seat] = &r[seat]
		}
	}
	return json.Marshal(orNull)
}

// Outcome is how a match ended.
type Outcome struct {
	Results Results `json:"results,omitempty"`
	Reason  string  `json:"reason,omitempty"`
	Ending  string  `json:"ending,omitempty"`
	Teams   []int   `json:"teams,omitempty"`
	Points  []int   `json:"points,omitempty"`
	Ranks   []int   `json:"ranks,omitempty"`
}

// OutcomeOf works out the outcome from the record's match, which must be over.
func (r *Record) OutcomeOf(match *engine.Match) Outcome {
	o := Outcome{Results: match.Results(), Reason: Played, Ending: match.Ending(), Teams: match.Teams()}
	if len(r.Moves) > 0 {
		last := r.Moves[len(r.Moves)-1]
		o.Reason = cmp.Or(last.Forfeit, last.End, Played)
	}
	for _, score := range match.Scores() {
		o.Points, o.Ranks = append(o.Points, score.Points), append(o.Ranks, score.Rank)
	}
	return o
}

// Teams gives each seat's team, or nil. The chosen teams stand if the game allows them.
// It takes options as they are stored, where every number is a float.
func Teams(game *engine.Game, options games.Options, seats int, chosen []int) []int {
	variant, err := game.Variant(options)
	if err != nil || !slices.Contains(variant.Seats, seats) {
		return nil
	}
	return game.Teams(games.Setup{Options: variant.Options, Seats: seats, Teams: chosen})
}

// ByComputer is true of a move in the computer's seat, and of a stand-in's.
func (r *Record) ByComputer(s Step, game *engine.Game) bool {
	return s.Move != nil && (r.Seats[s.Seat].Bot || s.Auto && game.AtVersion(r.Rules).Info().StandIn)
}

// EverySeatMoved reports whether each seat that is not empty has made a move of its own.
func (r *Record) EverySeatMoved() bool {
	for seat, player := range r.Seats {
		if !player.Empty && !slices.ContainsFunc(r.Moves, func(s Step) bool { return s.Seat == seat && s.IsOwnMove() }) {
			return false
		}
	}
	return true
}

// Undos counts the takebacks.
func (r *Record) Undos() int { return r.count(func(s Step) bool { return s.Undo }) }

func (r *Record) count(is func(Step) bool) (n int) {
	for _, s := range r.Moves {
		if is(s) {
			n++
		}
	}
	return n
}
