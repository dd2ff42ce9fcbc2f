package embedded

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// head is what is stored beside a journal's entries, as "LIFE SEQ CURRENT DATA".
type head struct {
	life    time.Duration
	seq     int64
	current bool
	data    []byte
}

func (h head) save(b *pebble.Batch, name string) {
	set(b, key("H", name), fmt.Appendf(nil, "%d %d %t %s", h.life.Milliseconds(), h.seq, h.current, h.data))
}

// head gives the zero head if there is none.
func (s *Store) head(name string) (head, error) {
	stored, err := s.get(key("H", name))
	parts := strings.SplitN(string(stored), " ", 4)
	if len(parts) < 4 {
		return head{}, err
	}
	seq, _ := strconv.ParseInt(parts[1], 10, 64)
	life := time.Duration(parseStamp(parts[0])) * time.Millisecond
	return head{life, seq, parts[2] == "true", []byte(parts[3])}, nil
}

// Heads implements [store.Journals].
func (s *Store) Heads(names ...string) []store.Head {
	heads := make([]store.Head, len(names))
	for i, name := range names {
		stored, err := s.head(name)
		heads[i] = store.Head{Data: stored.data, Current: stored.current, Seq: stored.seq, Err: err}
		if attached, ok := s.attached.Load(name); ok {
			if present := attached.(*journal).present.Load(); present != nil {
				heads[i].Present = *present
			}
		}
	}
	return heads
}
