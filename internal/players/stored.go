package players

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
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

// Stubs is for a migration, which gives the end of a match of each of some players. A player
// who has no name stored gets a profile with only their id, and a search takes the name from their last match.
func (p *Players) Stubs(ends map[string]int64) (batch store.Batch, err error) {
	ids := slices.Sorted(maps.Keys(ends))
	keys := make([]string, len(ids))
	for i, player := range ids {
		keys[i] = profileKey(player)
	}
	stored, err := p.store.Get(keys...)
	if err != nil {
		return batch, err
	}
	for i, player := range ids {
		var document struct {
			At   int64   `json:"at"`
			Data profile `json:"data"`
		}
		damaged := len(stored[i]) > 0 && json.Unmarshal(stored[i], &document) != nil
		if damaged || document.Data.Name != "" {
			continue
		}
		// These are added again by a run that follows a crash, which may have come between a document and its lines.
		batch.Add = append(batch.Add, Listing(keys[i])...)
		if len(stored[i]) == 0 || document.At == ends[player] {
			batch.Add = append(batch.Add, documents.Date(ends[player], keys[i]))
		}
		document.At, document.Data.ID = max(document.At, ends[player]), player
		batch.Documents = append(batch.Documents, store.Document{Key: keys[i], Data: protocol.Encode(document), Overwrite: true})
	}
	return batch, nil
}
