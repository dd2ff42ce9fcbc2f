package rooms

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

const recordFormat = 1

// What ends a match.
const (
	played   = "played"
	resigned = "resigned"
	timeout  = "timeout"
)

// record is a match. While it runs it lacks the last four fields, and is a secret.
type record struct {
	Format  int               `json:"format"`
	Match   string            `json:"match"`
	Game    string            `json:"game"`
	Rules   int               `json:"rules"`
	Options games.Options     `json:"options"`
	Seats   []protocol.Player `json:"seats"`
	Commit  string            `json:"commit"`
	Seed    seed              `json:"seed"`
	Salts   []string          `json:"salts"`
	Moves   []step            `json:"moves"`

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

// take plays a step, and gives it as a record lists it: a timeout is one step for each seat to move.
func (s step) take(play *games.Match) (steps []step, err error) {
	switch {
	case s.Forfeit == "":
		return []step{s}, play.Play(s.Seat, s.Move)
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

func (r *record) reason() string {
	if len(r.Moves) == 0 {
		return played
	}
	return cmp.Or(r.Moves[len(r.Moves)-1].Forfeit, played)
}

// deal checks that the game can be played as the record says.
func (r *record) deal(game *games.Game) (games.Deal, error) {
	variant, err := game.Variant(r.Options)
	switch {
	case err != nil:
		return games.Deal{}, err
	case !slices.Contains(variant.Seats, len(r.Seats)):
		return games.Deal{}, fmt.Errorf("%s cannot be played with %d seats", r.Game, len(r.Seats))
	case len(r.Salts) != len(r.Seats):
		return games.Deal{}, fmt.Errorf("there are %d salts for %d seats", len(r.Salts), len(r.Seats))
	}
	deal := games.Deal{Options: variant.Options, Seed: r.Seed, Salts: r.Salts}
	for seat, player := range r.Seats {
		if player.Bot {
			deal.Bots = append(deal.Bots, seat)
		}
	}
	return deal, nil
}

// replay plays the record again under its own rules, which the game must have.
// It calls each, if given, at the start and once for every step.
func (r *record) replay(game *games.Game, each func(*games.Match)) (*games.Match, error) {
	game = game.AtVersion(r.Rules)
	if each == nil {
		each = func(*games.Match) {}
	}
	deal, err := r.deal(game)
	if err != nil {
		return nil, err
	}
	play := game.Start(deal)
	each(play)
	for i := 0; i < len(r.Moves); {
		taken, err := r.Moves[i].take(play)
		listed := r.Moves[i:min(i+len(taken), len(r.Moves))]
		for _, want := range taken {
			if !slices.ContainsFunc(listed, func(s step) bool { return s.Seat == want.Seat && s.Forfeit == want.Forfeit }) {
				err = fmt.Errorf("seat %d was to move, and so would have timed out", want.Seat)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("moves[%d], by seat %d: %w", i, r.Moves[i].Seat, err)
		}
		for range taken {
			each(play)
			i++
		}
	}
	return play, nil
}

func find(catalog []*games.Game, id string) (*games.Game, error) {
	for _, game := range catalog {
		if game.Info().ID == id {
			return game, nil
		}
	}
	return nil, protocol.UnknownGame.Errorf("the game %.40q is not one that this program has", id)
}
