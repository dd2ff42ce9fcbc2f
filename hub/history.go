package hub

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"

	"github.com/parlor/parlor/internal/protocol"
)

var validCursor = regexp.MustCompile(`^[0-9]{13}[0-9a-z]{1,64}$`)

func (h *Hub) serveHistory(w http.ResponseWriter, r *http.Request) error {
	player, cursor := r.PathValue("id"), r.URL.Query().Get("cursor")
	if !validPlayerID.MatchString(player) {
		return protocol.NotFound.Errorf("that is not the id of a player")
	}
	if cursor != "" && !validCursor.MatchString(cursor) {
		return protocol.BadRequest.Errorf("the cursor must be the next of an earlier page")
	}
	page, err := h.store.History(player, cursor)
	if err != nil {
		return err
	}
	records, err := h.store.Records(matchesOf(page.Matches))
	if err != nil {
		return err
	}
	for i, record := range records {
		page.Matches[i] = withDetails(page.Matches[i], record)
	}
	return writeJSON(w, protocol.Encode(page))
}

func matchesOf(summaries []json.RawMessage) []string {
	matches := make([]string, len(summaries))
	for i, text := range summaries {
		var summary struct{ Match string }
		_ = json.Unmarshal(text, &summary) // as a room wrote it
		matches[i] = summary.Match
	}
	return matches
}

// details is what a history shows beyond the stored summary, whose text can never change: Redis
// would list a match twice if two versions filed it differently. They are read from the record,
// so older matches have them too. A field that the record has under the same name needs only its line here.
type details struct {
	// Out has, for each seat, how it forfeited, or nil.
	Out []*string `json:"out"`

	Ending string `json:"ending,omitempty"`
	Teams  []int  `json:"teams,omitempty"`
	Points []int  `json:"points,omitempty"`
	Ranks  []int  `json:"ranks,omitempty"`
}

// withDetails gives the summary as it is if the record has just been pruned.
func withDetails(summary, record []byte) []byte {
	var match struct {
		details
		Seats []struct{}
		Moves []struct {
			Seat    int
			Forfeit *string
		}
	}
	if json.Unmarshal(record, &match) != nil {
		return summary
	}
	match.Out = make([]*string, len(match.Seats))
	for _, step := range match.Moves {
		match.Out[step.Seat] = cmp.Or(match.Out[step.Seat], step.Forfeit)
	}
	return slices.Concat(summary[:len(summary)-1], []byte(","), protocol.Encode(match.details)[1:])
}
