package redis

import "github.com/parlor/parlor/internal/store"

// Summarize implements [store.Summaries].
func (s *Store) Summarize(room string, summary []byte) {
	s.send(s.summarizing(room, summary))
	s.send(summaryScript.with(1, s.hub("nodes"), s.channels, summary))
}

func (s *Store) summarizing(room string, summary []byte) *call {
	return command("set", s.key("room", room, "summary"), summary, "px", store.JournalLife.Milliseconds())
}

// Summaries implements [store.Summaries].
func (s *Store) Summaries(rooms []string) ([][]byte, error) {
	return s.getAll(rooms, func(room string) string { return s.key("room", room, "summary") })
}
