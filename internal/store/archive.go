package store

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	// PageSize is the number of matches on a page of history.
	PageSize = 50
	// BoardSize is the number of players on a leaderboard.
	BoardSize = 100
)

// Archive keeps finished matches. No read costs more as it grows.
type Archive interface {
	// File stores a match for good, though a crash may undo it along with all that followed. Filing it again changes nothing.
	File(match Filing) error
	// Record gives a match's record, or ErrNotFound.
	Record(match string) ([]byte, error)
	// Records gives a record for each match, or an empty one where there is none.
	Records(matches []string) ([][]byte, error)
	// History gives the places of up to n of a player's public matches before a place, or before none, newest first.
	History(player, before string, n int) (places []string, err error)
	// Filings gives up to n that come after a place, or after none, with their records.
	Filings(after string, n int) ([]Filing, error)
	// Filing gives the whole of the one at a place, or ErrNotFound.
	Filing(place string) (Filing, error)
	// Amend stores a filing in place of every earlier form of it, and counts nothing. It leaves the lines of those whom it no longer names.
	Amend(f Filing) error
	// Unlist takes a place out of a player's histories.
	Unlist(player, place string) error
	// DropStanding drops a player's, unless they have played since this time.
	DropStanding(game, player string, since int64) error
	// Leaderboard gives the n best players of a game: most wins, then fewest losses.
	Leaderboard(game string, n int) ([]Standing, error)
	// Prune drops some of the matches that ended more than Config.Keep ago, and
	// the standings of those who have not played since. It reports whether there may be more.
	Prune() (more bool, err error)
}

// Filing is a finished match. Its JSON is what Prune needs to undo it.
type Filing struct {
	Match string `json:"match"`
	Game  string `json:"game"`
	Ended int64  `json:"ended"`
	// Listed has the ids of the players in whose history it appears.
	Listed []string `json:"listed,omitempty"`
	// Counted has what it adds to the standings.
	Counted []Standing `json:"counted,omitempty"`

	Record []byte `json:"-"`
	// Summary is what a history of the first release shows of it.
	Summary []byte `json:"-"`
	Rated   bool   `json:"-"`
	// Late is true unless the match has only just ended, with all its players still in their seats.
	Late bool `json:"-"`
}

// People gives the ids of those whom the record names.
func (f Filing) People() (ids []string) {
	for _, seat := range gjson.GetBytes(f.Record, "seats").ForEach {
		if !seat.Get("bot").Bool() && !seat.Get("deleted").Bool() {
			ids = append(ids, seat.Get("id").Str)
		}
	}
	return ids
}

// PrivateIndex has the places of a player's matches that are in no public history.
func PrivateIndex(player string) string { return "private:" + player }

// PrivateLines are filed and pruned with the match.
func (f Filing) PrivateLines() (lines []Line) {
	for _, player := range f.People() {
		if !slices.Contains(f.Listed, player) {
			lines = append(lines, Line{PrivateIndex(player), f.Place()})
		}
	}
	return lines
}

// Outlived reports whether Prune would drop the match.
func (f Filing) Outlived(now int64, keep time.Duration) bool {
	return keep > 0 && f.Ended < now-keep.Milliseconds()
}

// Place orders matches by their end, and is the cursor of a history.
func (f Filing) Place() string { return Stamp(f.Ended) + f.Match }

// SplitPlace undoes [Filing.Place].
func SplitPlace(place string) (ended int64, match string) {
	stamp := place[:min(len(place), len(Stamp(0)))]
	ended, _ = strconv.ParseInt(stamp, 10, 64)
	return ended, place[len(stamp):]
}

// Standing is a player's line on a leaderboard.
type Standing struct {
	Player
	Won  int `json:"won"`
	Lost int `json:"lost"`
	Draw int `json:"draw"`
}

// Rank orders standings as text, the best first. count.lua has its twin.
func (s Standing) Rank() string { return fmt.Sprintf("%09d%09d%s", 999_999_999-s.Won, s.Lost, s.ID) }

// HistoryLine is a match as a history stores it.
func (f Filing) HistoryLine() string { return f.Place() + " " + string(f.Summary) }

// SplitHistoryLine undoes [Filing.HistoryLine].
func SplitHistoryLine(line string) (place string, summary []byte) {
	place, rest, _ := strings.Cut(line, " ")
	return place, []byte(rest)
}
