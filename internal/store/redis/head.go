package redis

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/parlor/parlor/internal/store"
)

func (j *journal) SetHead(last uint64, head []byte) {
	j.s.send(headScript.with(3, j.keys.entries, j.keys.viewers, j.keys.head, store.AppendID(nil, last), head))
}

// Heads implements [store.Journals].
func (s *Store) Heads(names ...string) []store.Head {
	calls := make([]*call, len(names))
	for i, name := range names {
		keys := s.journalKeys(name)
		calls[i] = headScript.with(3, keys.entries, keys.viewers, keys.head)
	}
	_ = s.readAll(calls...) // each call has its own error
	heads := make([]store.Head, len(names))
	for i, c := range calls {
		heads[i] = s.parseHead(c.reply)
		if !errors.Is(asDamage(c.err), store.ErrDamaged) { // a damaged journal looks like none
			heads[i].Err = store.Unavailable(c.err)
		}
	}
	return heads
}

func (s *Store) parseHead(got reply) store.Head {
	last, _ := store.ParseEntry(got.at(0).text())
	id, data, _ := strings.Cut(got.at(1).text(), " ")
	head := store.Head{Data: []byte(data), Current: id == string(store.AppendID(nil, last.ID)), Seq: last.Seq}
	for node, stated := range got.at(2).pairs {
		var viewers store.Viewers
		if s.isLive(node) && json.Unmarshal([]byte(stated), &viewers) == nil {
			head.Present = append(head.Present, viewers.Present()...)
		}
	}
	return head
}
