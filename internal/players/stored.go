package players

import (
	"encoding/json"

	"github.com/parlor/parlor/internal/erasure"
)

// Summary is what a migration or a copy needs of a stored profile.
type Summary struct {
	ID, Name  string
	Erased    int64
	Standings map[string]DatedTally // by game
}

// DatedTally is a standing, with the end of its last match.
type DatedTally struct {
	Tally
	At int64 `json:"at"`
	// Recent has the last few matches.
	Recent recentMatches `json:"recent,omitempty"`
}

// Summarize reads a profile's document. For none, or a damaged one, it gives the zero Summary.
func Summarize(document []byte) Summary {
	var stored struct{ Data Summary }
	if len(document) == 0 || json.Unmarshal(document, &stored) != nil {
		return Summary{}
	}
	return stored.Data
}

// Getter is a store that may be only for reading.
type Getter interface {
	Get(keys ...string) ([][]byte, error)
}

// Erasures gives the last erasure of each of these players who has had one. A profile tells of it for longer than the mark lasts.
func Erasures(s Getter, players []string) (marks []erasure.Mark, err error) {
	keys := make([]string, len(players))
	for i, player := range players {
		keys[i] = profileKey(player)
	}
	stored, err := s.Get(keys...)
	for i, document := range stored {
		if at := Summarize(document).Erased; at != 0 {
			marks = append(marks, erasure.Mark{Player: players[i], At: at})
		}
	}
	return marks, err
}

// Lists reports whether a match is among the last few that the tally has counted.
func (t DatedTally) Lists(match string) bool {
	_, listed := t.Recent.find(match)
	return listed
}
