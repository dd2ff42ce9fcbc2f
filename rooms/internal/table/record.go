package table

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
)

const recordFormat = 1

// These end a match that never would, and keep its record small enough to verify.
const maxSteps, maxStepBytes = 10_000, 768 << 10

// What ends a match.
const (
	played   = "played"
	resigned = "resigned"
	timeout  = "timeout"
)

// Record is a match. While it runs it lacks the last four fields, and is a secret.
type Record struct {
	Format  int           `json:"format"`
	Match   string        `json:"match"`
	Game    string        `json:"game"`
	Rules   int           `json:"rules"`
	Options games.Options `json:"options"`
	Seats   []Player      `json:"seats"`
	Commit  string        `json:"commit"`
	Seed    seed          `json:"seed"`
	Salts   []string      `json:"salts"`
	Moves   []step        `json:"moves"`

	View    json.RawMessage `json:"view,omitempty"`
	Results []games.Result  `json:"results,omitempty"`
	Reason  string          `json:"reason,omitempty"`
	Ended   int64           `json:"ended,omitempty"`
}

// step is a move or a forfeit.
type step struct {
	Seat    int             `json:"seat"`
	Move    json.RawMessage `json:"move,omitempty"`
	Forfeit string          `json:"forfeit,omitempty"`
}

// size is about how many bytes the step takes in a record.
func (s step) size() int { return len(`{"seat":10,"move":},`) + len(s.Move) }

// mover makes a move: [games.Match.Play], which runs the computer to check its choice, or [games.Match.Apply].
type mover func(play *games.Match, seat int, move json.RawMessage) error

// take plays a step, and gives it as a record lists it: a timeout is one step for each seat to move.
func (s step) take(play *games.Match, move mover) (steps []step, err error) {
	switch {
	case s.Forfeit == "":
		return []step{s}, move(play, s.Seat, s.Move)
	case s.Move != nil:
		return nil, errors.New("it is both a move and a forfeit")
	case s.Forfeit == resigned:
		return []step{s}, play.Forfeit(s.Seat)
	case s.Forfeit != timeout:
		return nil, fmt.Errorf("%.20q is no way to forfeit", s.Forfeit)
	}
	for _, seat := range play.Turn() {
		steps = append(steps, step{Seat: seat, Forfeit: timeout})
	}
	return steps, play.Forfeit(play.Turn()...)
}

func (r *Record) reason() string {
	if len(r.Moves) == 0 {
		return played
	}
	return cmp.Or(r.Moves[len(r.Moves)-1].Forfeit, played)
}

func (r *Record) byComputer(s step) bool { return s.Forfeit == "" && r.Seats[s.Seat].Bot }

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
func (r *Record) replay(game *games.Game, move mover, each func(*games.Match)) (*games.Match, error) {
	play, err := r.begin(game)
	if err != nil {
		return nil, err
	}
	if each != nil {
		each(play)
	}
	return play, r.playOn(play, 0, move, each)
}

// playOn takes the record's steps from this one on.
func (r *Record) playOn(play *games.Match, from int, move mover, each func(*games.Match)) error {
	for i := from; i < len(r.Moves); {
		taken, err := r.Moves[i].take(play, move)
		listed := r.Moves[i:min(i+len(taken), len(r.Moves))]
		for _, want := range taken {
			if !slices.ContainsFunc(listed, func(s step) bool { return s.Seat == want.Seat && s.Forfeit == want.Forfeit }) {
				err = fmt.Errorf("seat %d was to move, and so would have timed out", want.Seat)
			}
		}
		if err != nil {
			return fmt.Errorf("moves[%d], by seat %d: %w", i, r.Moves[i].Seat, err)
		}
		for range taken {
			if i++; each != nil {
				each(play)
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
