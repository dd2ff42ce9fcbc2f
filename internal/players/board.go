package players

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/store"
)

const (
	// BoardSize is the number of players on a leaderboard.
	BoardSize = 100
	// maxBoardReads bounds how far down a leaderboard looks.
	maxBoardReads = 20
)

// boardLines gives the lines that a profile has on one board.
type boardLines func(alias string, known profile) []store.Line

// readBoard gives take the profiles on a board, some at a time and from the top, with the last line read.
func (p *Players) readBoard(index string, linesOf boardLines, take func([]*profile, string) (more bool)) error {
	stored, err := p.store.Get(namesKey)
	if err != nil {
		return err
	}
	names, part, seen := string(stored[0]), store.Range{Limit: BoardSize + 1}, make(map[string]bool, BoardSize+1)
	for number := range maxBoardReads {
		lines, err := p.store.Lines(index, part)
		if len(lines) == 0 {
			return err
		}
		profiles, found := p.kept.find(partKey{index, number}, names, lines)
		if !found {
			profiles, err = p.profilesOn(index, lines, linesOf)
			if err != nil {
				return err
			}
			p.kept.keep(partKey{index, number}, keptPart{names, lines, profiles})
		}
		shown := make([]*profile, 0, len(profiles))
		for _, known := range profiles {
			if !seen[known.ID] && !p.banned(known.ID) {
				seen[known.ID] = true
				shown = append(shown, known)
			}
		}
		part.After = lines[len(lines)-1]
		if !take(shown, part.After) || len(lines) < part.Limit {
			break
		}
	}
	return nil
}

// profilesOn reads the profiles of some lines, each of which ends with a player's alias. The profile has the last word: a line that
// linesOf does not give for it is left over, and is removed. The player is still shown, since a match may have moved them between the two reads.
func (p *Players) profilesOn(index string, lines []string, linesOf boardLines) (onBoard []*profile, err error) {
	aliases, keys := make([]string, len(lines)), make([]string, len(lines))
	for i, line := range lines {
		aliases[i] = line[strings.LastIndexByte(line, ' ')+1:]
		keys[i] = ProfileKind + aliases[i]
	}
	profiles, err := documents.GetAll[profile](p.store, keys)
	leftOver := store.Batch{Lazy: true}
	for i, known := range profiles {
		line, present := store.Line{Index: index, Text: lines[i]}, linesOf(aliases[i], known)
		if !slices.Contains(present, line) {
			leftOver.Remove = append(leftOver.Remove, line)
		}
		if len(present) > 0 {
			onBoard = append(onBoard, &profiles[i])
		}
	}
	if !leftOver.Empty() {
		_ = p.store.Write(leftOver) // or a later read does
	}
	return onBoard, err
}

// Ranked is a line of a leaderboard by rating.
type Ranked struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Rating
	floor float64
}

func ratingsIndex(game string) string { return "ratings:" + game }

// ratingLines puts the best first.
func ratingLines(game, alias string, r rating) []store.Line {
	if r.Played == 0 {
		return nil
	}
	return documents.Dated(r.At, ratingsIndex(game), fmt.Sprintf("%s %d %s", ratingOrder(r.Floor()), r.Played, alias))
}

func ratingOrder(floor float64) string { return fmt.Sprintf("%012.4f", 1e6-floor) }

// Best gives a game's leaderboard by rating. Time only lowers a player's floor, so it
// reads on until the index has nobody left who could be above the last that it has.
func (p *Players) Best(game string) ([]Ranked, error) {
	best := make([]Ranked, 0, BoardSize+1)
	linesOf := func(alias string, known profile) []store.Line { return ratingLines(game, alias, known.Ratings[game]) }
	err := p.readBoard(ratingsIndex(game), linesOf, func(profiles []*profile, lastLine string) (more bool) {
		for _, known := range profiles {
			if r := p.ratingAt(*known, game, p.store.Now()); r.Played > 0 {
				best = append(best, Ranked{known.ID, known.Name, r.shown(), r.Floor()})
			}
		}
		slices.SortStableFunc(best, func(a, b Ranked) int { return cmp.Compare(b.floor, a.floor) })
		best = best[:min(len(best), BoardSize)]
		return len(best) < BoardSize || lastLine <= ratingOrder(best[len(best)-1].floor)
	})
	return best, err
}
