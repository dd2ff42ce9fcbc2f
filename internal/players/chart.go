package players

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

const chartPoints = 200

// Point is a rating after one match.
type Point struct {
	Ended int64  `json:"ended"`
	Match string `json:"match"`
	Rating
}

func chartIndex(game, player string) string { return "chart:" + game + ":" + documents.Alias(player) }

// chartLines sort by their JSON, which begins with the time.
func chartLines(game, player string, point Point) []store.Line {
	return documents.Dated(point.Ended, chartIndex(game, player), string(protocol.Encode(point)))
}

func parsePoints(lines []string) []Point {
	points := make([]Point, len(lines))
	for i, line := range lines {
		_ = json.Unmarshal([]byte(line), &points[i]) // as chartLines wrote it
	}
	return points
}

// Chart gives a player's rating after each of their last matches of a game, oldest first.
func (p *Players) Chart(player, game string) ([]Point, error) {
	known, err := p.profile(player)
	if err != nil {
		return nil, err
	}
	lines, err := p.store.Lines(chartIndex(game, player), store.Range{Limit: chartPoints, Reverse: true})
	points := slices.DeleteFunc(parsePoints(lines), func(point Point) bool { return record.Began(point.Match) <= known.Erased })
	slices.SortFunc(points, func(a, b Point) int { return cmp.Or(cmp.Compare(a.Ended, b.Ended), a.Played-b.Played) })
	return points, err
}
