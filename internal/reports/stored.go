package reports

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/store"
)

// Life is how long a report is kept.
const Life = 30 * 24 * time.Hour

// allIndex has an entry for each report, oldest first.
const allIndex = "reports"

func reportKey(id string) string { return "report:" + id }

// namedIndex has the id of each report that has a player's name.
func namedIndex(player string) string { return "reported:" + documents.Alias(player) }

// entry is a line of allIndex. It names nobody.
type entry struct {
	At int64  `json:"at"`
	ID string `json:"id"`
	// Reporter is an alias, and Source is one of 65,536 groups of addresses.
	Reporter string `json:"reporter"`
	Source   string `json:"source"`
}

func (e entry) String() string {
	return store.Stamp(e.At) + " " + e.ID + " " + e.Reporter + " " + e.Source
}

func parseEntry(line string) (e entry) {
	e.At, line = store.CutStamp(line)
	e.ID, line, _ = strings.Cut(strings.TrimPrefix(line, " "), " ")
	e.Reporter, e.Source, _ = strings.Cut(line, " ")
	return e
}

// stored is a report's document. One that the owner has deleted has no Evidence, and lasts while a node might write the report back.
type stored struct {
	Entry    entry     `json:"entry"`
	Evidence *Evidence `json:"evidence,omitempty"`
}

func decode(data []byte) (s stored, err error) {
	if len(data) > 0 {
		err = json.Unmarshal(data, &s)
	}
	return s, err
}

// lifeLeft is never 0, which to a store is for ever.
func (s stored) lifeLeft(now int64) time.Duration {
	return max(Life-time.Duration(now-s.Entry.At)*time.Millisecond, time.Millisecond)
}

func (s stored) live(now int64) bool {
	return s.Evidence != nil && now-s.Entry.At < Life.Milliseconds()
}

// lines gives the lines by which a report is found.
func (s stored) lines(life time.Duration) []store.Line {
	lines := []store.Line{{Index: allIndex, Text: s.Entry.String(), Life: life}}
	for _, player := range s.Evidence.named() {
		lines = append(lines, store.Line{Index: namedIndex(player), Text: s.Entry.ID, Life: life})
	}
	return lines
}

func (r *Reports) read(ids ...string) ([]stored, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = reportKey(id)
	}
	all, err := r.store.Get(keys...)
	if err != nil {
		return nil, err
	}
	found := make([]stored, len(all))
	for i, data := range all {
		if found[i], err = decode(data); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// oldest is the bound below which entries have had their life.
func (r *Reports) oldest() string { return store.Stamp(r.store.Now() - Life.Milliseconds()) }
