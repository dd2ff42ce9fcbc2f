package store

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

const (
	// PageSize is the number of matches on a page of history.
	PageSize = 50
	// BoardSize is the number of players on a leaderboard.
	BoardSize = 100
)

// Archive keeps finished matches. No read costs more as it grows.
type Archive interface {
	// File stores a match for good. Filing it again changes nothing.
	File(match Filing) error
	// Record gives a match's record, or ErrNotFound.
	Record(match string) ([]byte, error)
	// Records gives a record for each match, or an empty one where there is none.
	Records(matches []string) ([][]byte, error)
	// History gives a page of a player's matches, newest first. The first cursor is empty.
	History(player, cursor string) (Page, error)
	// Leaderboard gives the best players of a game: most wins, then fewest losses.
	Leaderboard(game string) ([]Standing, error)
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

	Record  []byte `json:"-"`
	Summary []byte `json:"-"`
}

// Outlived reports whether Prune would drop the match.
func (f Filing) Outlived(now int64, keep time.Duration) bool {
	return keep > 0 && f.Ended < now-keep.Milliseconds()
}

// Place orders matches by their end, and is the cursor of a history.
func (f Filing) Place() string { return Stamp(f.Ended) + f.Match }

// Standing is a player's line on a leaderboard.
type Standing struct {
	Player
	Won  int `json:"won"`
	Lost int `json:"lost"`
	Draw int `json:"draw"`
}

// Rank orders standings as text, the best first. count.lua has its twin.
func (s Standing) Rank() string { return fmt.Sprintf("%09d%09d%s", 999_999_999-s.Won, s.Lost, s.ID) }

// Page is part of a player's history.
type Page struct {
	Matches []json.RawMessage `json:"matches"`
	Next    string            `json:"next,omitempty"`
}

// HistoryLine is a match as a history stores it.
func (f Filing) HistoryLine() string { return f.Place() + " " + string(f.Summary) }

// NewPage makes a page from up to PageSize+1 history lines, newest first.
func NewPage(lines []string) Page {
	page := Page{Matches: []json.RawMessage{}}
	for _, line := range lines[:min(len(lines), PageSize)] {
		place, summary, _ := strings.Cut(line, " ")
		page.Matches = append(page.Matches, json.RawMessage(summary))
		if len(lines) > PageSize {
			page.Next = place
		}
	}
	return page
}
