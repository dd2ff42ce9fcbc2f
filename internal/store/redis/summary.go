package redis

import (
	"strings"

	"github.com/parlor/parlor/internal/store"
)

func (j *journal) Summarize(last uint64, summary []byte) {
	j.s.send(j.s.summarizing(j.room, last, summary))
	j.s.send(summaryScript.with(1, j.s.hub("nodes"), j.s.channels, summary))
}

// summarizing begins a summary as its entry begins: with the id and a space.
func (s *Store) summarizing(room string, last uint64, summary []byte) *call {
	value := append(append(store.AppendID(nil, last), ' '), summary...)
	return command("set", s.key("room", room, "summary"), value, "px", store.JournalLife.Milliseconds())
}

// Summaries implements [store.Journals].
func (s *Store) Summaries(rooms []string) [][]byte {
	var calls []*call
	for _, room := range rooms {
		calls = append(calls, command("get", s.key("room", room, "summary")), command("lindex", s.key("room", room, "journal"), -1))
	}
	_ = s.readAll(calls...) // a call that fails has no reply
	summaries := make([][]byte, len(rooms))
	for i := range rooms {
		id, summary, _ := strings.Cut(calls[2*i].reply.text(), " ")
		if strings.HasPrefix(calls[2*i+1].reply.text(), id+" ") {
			summaries[i] = []byte(summary)
		}
	}
	return summaries
}
