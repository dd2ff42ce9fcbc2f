package documents

import (
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/store"
)

// dates is the index of all that Prune may drop, oldest first. A line is a
// stamp, then an index and a text, or else no index and a document's key.
const dates = "dates"

const batchSize = 200

// Outlived reports whether Prune drops what has this date.
func (s Store) Outlived(at int64) bool {
	from, limited := s.keptFrom()
	return limited && at < from
}

// keptFrom gives the earliest date that is kept.
func (s Store) keptFrom() (at int64, limited bool) {
	if s.Keep == nil {
		return 0, false
	}
	keep := s.Keep()
	if keep <= 0 {
		return 0, false
	}
	return max(0, s.Now()-keep.Milliseconds()), true
}

// Date gives the line that has a document pruned in time.
func Date(at int64, key string) store.Line { return date(at, "", key) }

// Dated gives a line, and another that has it pruned in time. They are added and removed together.
func Dated(at int64, index, text string) []store.Line {
	return []store.Line{{Index: index, Text: text}, date(at, index, text)}
}

func date(at int64, index, text string) store.Line {
	return store.Line{Index: dates, Text: store.Stamp(at) + " " + index + " " + text}
}

// Prune drops some of what has been kept for long enough, and reports whether there may be more. LinesOf gives
// the undated lines that go with a document. Prune deletes before it adds, so that it can free a full Redis.
func (s Store) Prune(linesOf func(key string, data []byte) []store.Line) (more bool, err error) {
	from, limited := s.keptFrom()
	if !limited {
		return false, nil
	}
	oldest, err := s.Lines(dates, store.Range{Before: store.Stamp(from), Limit: batchSize})
	if len(oldest) == 0 {
		return false, err
	}
	var keys []string
	var lines, done, keysDates []store.Line
	for _, text := range oldest {
		_, dated, _ := strings.Cut(text, " ")
		index, name, _ := strings.Cut(dated, " ")
		if index == "" {
			keys = append(keys, name)
			keysDates = append(keysDates, store.Line{Index: dates, Text: text})
		} else {
			lines = append(lines, store.Line{Index: index, Text: name})
			done = append(done, store.Line{Index: dates, Text: text})
		}
	}
	stored, err := s.Get(keys...)
	if err != nil {
		return false, err
	}
	var gone []store.Document
	var later, earlier []store.Line
	for i, data := range stored {
		if at := gjson.GetBytes(data, "at").Int(); at >= from { // a typed document that has been changed since
			later, earlier = append(later, Date(at, keys[i])), append(earlier, keysDates[i])
			continue
		}
		gone, done = append(gone, store.Document{Key: keys[i], Old: data}), append(done, keysDates[i])
		lines = append(lines, linesOf(keys[i], data)...)
	}
	for _, batch := range []store.Batch{{Remove: lines}, {Documents: gone, Remove: done}, {Add: later}, {Remove: earlier}} {
		batch.Lazy = true
		if err == nil && !batch.Empty() {
			err = s.Write(batch)
		}
	}
	if errors.Is(err, store.ErrChanged) {
		return true, nil
	}
	return err == nil && len(oldest) == batchSize, err
}
