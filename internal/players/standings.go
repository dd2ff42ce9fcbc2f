package players

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// Tally counts a player's results.
type Tally struct {
	Won  int `json:"won"`
	Lost int `json:"lost"`
	Draw int `json:"draw"`
}

// standing is a player's at one game, as of their last match that counted.
type standing = DatedTally

// Standing is a line of a leaderboard by wins.
type Standing struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Tally
}

func winsIndex(game string) string { return "wins:" + game }

// winsLines puts the most wins first, and then the fewest losses. The time is in the text so that
// a draw changes it too, or a date that a crash left behind would have the present line pruned.
func winsLines(game, alias string, s standing) []store.Line {
	if s.At == 0 {
		return nil
	}
	return documents.Dated(s.At, winsIndex(game), fmt.Sprintf("%09d%09d%s %s", 999_999_999-s.Won, s.Lost, store.Stamp(s.At), alias))
}

// TallyOf counts one result.
func TallyOf(result games.Result) Tally {
	switch result {
	case games.Won:
		return Tally{Won: 1}
	case games.Lost:
		return Tally{Lost: 1}
	}
	return Tally{Draw: 1}
}

func (p *Players) addResult(m *record.Record, seat int) error {
	result := TallyOf(m.Results[seat])
	return p.updateFor(m, seat, func(known *profile) documents.Edit {
		return p.addTally(known, m.Game, result, m.Ended, m.Match)
	})
}

// AddTally adds results that were counted elsewhere to a player's standing. It is safe to repeat with the same mark.
func (p *Players) AddTally(game string, add Standing, at int64, mark string) error {
	_, err := p.update(add.ID, func(known *profile) documents.Edit {
		if at <= known.Erased {
			return documents.Edit{}
		}
		known.name(record.Player{ID: add.ID, Name: add.Name})
		edit := p.addTally(known, game, add.Tally, at, mark)
		edit.Lazy = true
		return edit
	})
	return err
}

func (p *Players) addTally(known *profile, game string, add Tally, at int64, mark string) documents.Edit {
	alias, before := documents.Alias(known.ID), known.Standings[game]
	if before.Lists(mark) {
		return documents.Edit{Add: winsLines(game, alias, before)}
	}
	maps.DeleteFunc(known.Standings, func(_ string, s standing) bool { return p.store.Outlived(s.At) })
	s := known.Standings[game]
	s.Tally = Tally{s.Won + add.Won, s.Lost + add.Lost, s.Draw + add.Draw}
	s.At, s.Recent = max(s.At, at), p.withRecent(s.Recent, recentMatch{Match: mark, Ended: at})
	if known.Standings == nil {
		known.Standings = map[string]standing{}
	}
	known.Standings[game] = s
	return documents.Edit{At: s.At, Remove: winsLines(game, alias, before), Add: winsLines(game, alias, s)}
}

// Leaderboard gives a game's best by their wins. It reads further down for as long as banned players leave the board short.
func (p *Players) Leaderboard(game string) ([]Standing, error) {
	best := make([]Standing, 0, BoardSize+1)
	linesOf := func(alias string, known profile) []store.Line { return winsLines(game, alias, known.Standings[game]) }
	err := p.readBoard(winsIndex(game), linesOf, func(profiles []*profile, _ string) (more bool) {
		for _, known := range profiles {
			best = append(best, Standing{known.ID, known.Name, known.Standings[game].Tally})
		}
		return len(best) < BoardSize
	})
	slices.SortFunc(best, func(a, b Standing) int { return cmp.Or(b.Won-a.Won, a.Lost-b.Lost, strings.Compare(a.ID, b.ID)) })
	return best[:min(len(best), BoardSize)], err
}
