package players

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// maxBoardReads bounds how far down a leaderboard looks for those who have passed idle players.
	maxBoardReads = 20
	chartPoints   = 200
)

// Ranked is a line of a leaderboard by rating.
type Ranked struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Rating

	floor float64
}

func boardIndex(game string) string { return "ratings:" + game }

// boardLines puts the best first. The profile has the last word: a line that is not that of its rating is left over.
func boardLines(game, alias string, r rating) []store.Line {
	if r.Played == 0 {
		return nil
	}
	return documents.Dated(r.At, boardIndex(game), fmt.Sprintf("%s %d %s", boardOrder(r.Floor()), r.Played, alias))
}

func boardOrder(floor float64) string { return fmt.Sprintf("%012.4f", 1e6-floor) }

// Best gives a game's leaderboard by rating. Time only lowers a player's floor, so it
// reads on until the index has nobody left who could be above the last that it has.
func (p *Players) Best(game string) ([]Ranked, error) {
	best, after := []Ranked{}, ""
	for range maxBoardReads {
		lines, err := p.Store.Lines(boardIndex(game), after, store.BoardSize+1)
		if err != nil {
			return nil, err
		}
		more, err := p.ranked(game, lines)
		if err != nil {
			return nil, err
		}
		best = append(best, more...)
		slices.SortStableFunc(best, func(a, b Ranked) int { return cmp.Compare(b.floor, a.floor) })
		if best = best[:min(len(best), store.BoardSize)]; len(lines) <= store.BoardSize {
			break
		}
		if after = lines[len(lines)-1]; len(best) == store.BoardSize && after > boardOrder(best[len(best)-1].floor) {
			break
		}
	}
	return best, nil
}

func (p *Players) ranked(game string, lines []string) (ranked []Ranked, err error) {
	aliases, keys := make([]string, len(lines)), make([]string, len(lines))
	for i, line := range lines {
		aliases[i] = line[strings.LastIndexByte(line, ' ')+1:]
		keys[i] = profileKey(aliases[i])
	}
	profiles, err := documents.GetAll[profile](p.Store, keys)
	var leftOver []store.Line
	for i, known := range profiles {
		line := store.Line{Index: boardIndex(game), Text: lines[i]}
		if !slices.Contains(boardLines(game, aliases[i], known.Ratings[game]), line) {
			leftOver = append(leftOver, line)
		} else if r := p.ratingAt(known, game, p.Store.Now()); r.Played > 0 && !p.banned(known.ID) {
			ranked = append(ranked, Ranked{known.ID, known.Name, r.shown(), r.Floor()})
		}
	}
	if len(leftOver) > 0 {
		_ = p.Store.Index(leftOver, nil) // or the next read does
	}
	return ranked, err
}

// Point is a rating after one match.
type Point struct {
	Ended int64  `json:"ended"`
	Match string `json:"match"`
	Rating
}

func chartIndex(game, alias string) string { return "chart:" + game + ":" + alias }

// chartLines sort by their JSON, which begins with the time.
func chartLines(game, alias string, point Point) []store.Line {
	return documents.Dated(point.Ended, chartIndex(game, alias), string(protocol.Encode(point)))
}

// Chart gives a player's rating after each of their last matches of a game, oldest first.
func (p *Players) Chart(player, game string) ([]Point, error) {
	known, err := p.profile(player)
	if err != nil {
		return nil, err
	}
	lines, err := p.Store.LinesBefore(chartIndex(game, alias(player)), "", chartPoints)
	points := slices.DeleteFunc(parsePoints(lines), func(point Point) bool { return began(point.Match) <= known.Erased })
	slices.SortFunc(points, func(a, b Point) int { return cmp.Or(cmp.Compare(a.Ended, b.Ended), a.Played-b.Played) })
	return points, err
}

func parsePoints(lines []string) []Point {
	points := make([]Point, len(lines))
	for i, line := range lines {
		_ = json.Unmarshal([]byte(line), &points[i]) // as chartLines wrote it
	}
	return points
}

// dropPoint takes a match out of a player's chart, if it is there.
func (p *Players) dropPoint(player string, f store.Filing) error {
	lines, err := p.Store.Lines(chartIndex(f.Game, alias(player)), fmt.Sprintf(`{"ended":%d,"match":%q`, f.Ended, f.Match), 1)
	if points := parsePoints(lines); len(points) > 0 && points[0].Match == f.Match {
		return p.Store.Index(chartLines(f.Game, alias(player), points[0]), nil)
	}
	return err
}
