package journal

import (
	"encoding/base64"
	"encoding/binary"
	"math/rand/v2"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/store"
)

// The rules for lost writes are all here. Redis can come back without its
// latest entries, while a node still holds them:
//
//   - If the store's journal leads to the node's, the node writes its own back.
//   - If the node's leads to the store's, the node adopts that, as on any day.
//   - If they differ at some seq, play went on without the lost entries. That is
//     a fork, and the journal ends on both branches.
//
// So that a node which holds entries is in time to write them back, the store
// takes no new entry for a moment after an outage (store.Status.Settle).

// trailLength is how many earlier ids a journal's first entry carries. Without
// them, neither a fork nor one's own entry could be seen across a cut.
const trailLength, idSize = 32, 8

type verdict int

const (
	adopt verdict = iota
	writeBack
	forked
)

// entries is a whole journal: one entry with all of the state, and those since.
type entries []store.Entry

// last is the zero Entry for an empty journal.
func (l entries) last() store.Entry {
	if len(l) == 0 {
		return store.Entry{}
	}
	return l[len(l)-1]
}

// next makes an entry to follow the last.
func (l entries) next(data []byte) store.Entry {
	return store.Entry{ID: rand.Uint64() | 1, Seq: l.last().Seq + 1, Data: data}
}

// compare says what a node that holds l does about a store that holds another journal.
func (l entries) compare(stored entries) verdict {
	longer, end, otherwise := stored, l.last(), adopt
	if stored.last().Seq < end.Seq {
		longer, end, otherwise = l, stored.last(), writeBack
	}
	if id := longer.idAt(end.Seq); id != 0 && id != end.ID {
		return forked
	}
	return otherwise
}

// begins reports whether another journal is this one with more entries.
func (l entries) begins(other entries) bool {
	return len(l) > 0 && len(l) <= len(other) && other[len(l)-1].ID == l.last().ID
}

// idAt gives the id of the entry with this seq, or 0 if it is out of sight.
func (l entries) idAt(seq int64) uint64 {
	ids := l.ids()
	if back := l.last().Seq - seq; back >= 0 && back < int64(len(ids)/idSize) {
		return binary.BigEndian.Uint64(ids[len(ids)-idSize*int(back+1):])
	}
	return 0
}

// trail is what an entry that replaces this journal carries.
func (l entries) trail() []byte {
	ids := l.ids()
	return ids[max(0, len(ids)-idSize*trailLength):]
}

// ids gives the first entry's trail, and then the id of every entry.
func (l entries) ids() (ids []byte) {
	if len(l) > 0 { // gjson spares each cut the decoding of the last
		ids, _ = base64.StdEncoding.DecodeString(gjson.GetBytes(l[0].Data, "trail").Str)
	}
	for _, entry := range l {
		ids = binary.BigEndian.AppendUint64(ids, entry.ID)
	}
	return ids
}
