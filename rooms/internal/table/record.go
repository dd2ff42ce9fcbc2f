package table

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
)

// newestRecord is the highest format that this program reads. A record has the lowest that can hold its steps.
const newestRecord = 2

// These end a match that never would, and keep its record small enough to verify.
const maxSteps, maxStepBytes = 10_000, 768 << 10

// Record is a match. While it runs it lacks View and all after it, and is a secret.
type Record struct {
	Format    int           `json:"format"`
	Match     string        `json:"match"`
	Game      string        `json:"game"`
	Rules     int           `json:"rules"`
	Options   games.Options `json:"options"`
	Bank      int           `json:"bank,omitempty"`
	Increment int           `json:"increment,omitempty"`
	Days      int           `json:"days,omitempty"`
	Level     int           `json:"level,omitempty"`
	// Rated is true of a running match that will be, if every seat moves.
	Rated  bool     `json:"rated,omitempty"`
	Seats  []Player `json:"seats"`
	Commit string   `json:"commit"`
	Seed   seed     `json:"seed"`
	Salts  []string `json:"salts"`
	Moves  []step   `json:"moves"`

	View json.RawMessage `json:"view,omitempty"`
	Outcome
	// Away has the seats that a stand-in was playing at the end.
	Away  []int `json:"away,omitempty"`
	Ended int64 `json:"ended,omitempty"`
}

// Outcome is how a match ended.
type Outcome struct {
	Results []games.Result `json:"results,omitempty"`
	Reason  string         `json:"reason,omitempty"`
	Ending  string         `json:"ending,omitempty"`
	Teams   []int          `json:"teams,omitempty"`
	Points  []int          `json:"points,omitempty"`
	Ranks   []int          `json:"ranks,omitempty"`
}

// outcome works it out from the record's match, played to its end.
func (r *Record) outcome(play *games.Match, game *games.Game) Outcome {
	o := Outcome{Results: play.Results(), Reason: played, Ending: play.Ending(), Teams: teams(game.AtVersion(r.Rules), r.Options, len(r.Seats))}
	if len(r.Moves) > 0 {
		last := r.Moves[len(r.Moves)-1]
		o.Reason = cmp.Or(last.Forfeit, last.End, played)
	}
	for _, score := range play.Scores() {
		o.Points, o.Ranks = append(o.Points, score.Points), append(o.Ranks, score.Rank)
	}
	return o
}

// teams takes options as they are stored, where every number is a float.
func teams(game *games.Game, options games.Options, seats int) []int {
	variant, err := game.Variant(options)
	if err != nil || !slices.Contains(variant.Seats, seats) {
		return nil
	}
	return game.Teams(games.Setup{Options: variant.Options, Seats: seats})
}

// byComputer is true of a move in the computer's seat, and of a stand-in's.
func (r *Record) byComputer(s step, game *games.Game) bool {
	return s.Move != nil && (r.Seats[s.Seat].Bot || s.Auto && game.AtVersion(r.Rules).Info().StandIn)
}

func (r *Record) everySeatMoved() bool {
	for seat := range r.Seats {
		if !slices.ContainsFunc(r.Moves, func(s step) bool { return s.Seat == seat && s.Move != nil && !s.Auto }) {
			return false
		}
	}
	return true
}

func (r *Record) undos() (n int) {
	for _, s := range r.Moves {
		if s.Undo {
			n++
		}
	}
	return n
}

// Endless reports whether the match has had more steps than any may.
func (t *Table) Endless() bool { return t.Steps() > maxSteps }

// begin checks that the game, which must have the record's version, can be played as the record says, and starts it.
func (r *Record) begin(game *games.Game) (*games.Match, error) {
	game = game.AtVersion(r.Rules)
	variant, err := game.Variant(r.Options)
	switch {
	case err != nil:
		return nil, err
	case !slices.Contains(variant.Seats, len(r.Seats)):
		return nil, fmt.Errorf("%s cannot be played with %d seats", r.Game, len(r.Seats))
	case len(r.Salts) != len(r.Seats):
		return nil, fmt.Errorf("there are %d salts for %d seats", len(r.Salts), len(r.Seats))
	}
	deal := games.Deal{Options: variant.Options, Seed: r.Seed, Salts: r.Salts}
	for seat, player := range r.Seats {
		if player.Bot {
			deal.Bots = append(deal.Bots, seat)
		}
	}
	return game.Start(deal), nil
}

// replay plays the whole record again. It calls each, if given, at the start and once for every step.
func (r *Record) replay(game *games.Game, move mover, each func(*games.Match) error) (*games.Match, error) {
	play, err := r.begin(game)
	if err != nil {
		return nil, err
	}
	if each != nil {
		if err := each(play); err != nil {
			return nil, err
		}
	}
	return play, r.playOn(play, game, 0, move, each)
}

// restore gives the match as it stands after the record's steps. It does not play the moves that were taken back.
func (r *Record) restore(game *games.Game) (*games.Match, error) {
	standing := *r
	standing.Moves = r.standingSteps()
	return standing.replay(game, apply, nil)
}

// standingSteps leaves out each takeback, with the moves that it took back. A takeback with no move to take back stays, for a replay to refuse.
func (r *Record) standingSteps() []step {
	steps := make([]step, 0, len(r.Moves))
	for _, s := range r.Moves {
		if from := takenBackFrom(steps, s); from >= 0 {
			steps = steps[:from]
		} else {
			steps = append(steps, s)
		}
	}
	return steps
}

// takenBackFrom gives the index of the first of these steps that the next step takes back, or -1.
func takenBackFrom(steps []step, next step) int {
	for i := len(steps) - 1; next.Undo && i >= 0 && steps[i].Move != nil; i-- {
		if steps[i].Seat == next.Seat {
			return i
		}
	}
	return -1
}

// playOn takes the record's steps from this one on.
func (r *Record) playOn(play *games.Match, game *games.Game, from int, move mover, each func(*games.Match) error) error {
	info := game.AtVersion(r.Rules).Info()
	for i := from; i < len(r.Moves); {
		seat := r.Moves[i].Seat
		if seat < 0 || seat >= len(r.Seats) {
			return fmt.Errorf("moves[%d], by seat %d: there is no such seat", i, seat)
		}
		taken, format, err := take(play, info, r.Moves[i:], move)
		if err == nil && format > r.Format {
			err = errors.New("a record of format 1 cannot have it: there, only seats that are to move do, and all of them time out together")
		}
		if err != nil {
			return fmt.Errorf("moves[%d], by seat %d: %w", i, seat, err)
		}
		i += taken
		for ; each != nil && taken > 0; taken-- {
			if err := each(play); err != nil {
				return err
			}
		}
	}
	return nil
}

// find gives the game with this id, or nil.
func find(catalog []*games.Game, id string) *games.Game {
	for _, game := range catalog {
		if game.Info().ID == id {
			return game
		}
	}
	return nil
}
