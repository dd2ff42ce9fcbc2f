package redis

import "github.com/parlor/parlor/internal/store"

// Summarize implements [store.Summaries].
func (s *Store) Summarize(room string, summary []byte) {
	s.send(command("set", s.key("room", room, "summary"), summary, "px", store.JournalLife.Milliseconds()))
	s.send(summaryScript.with(1, s.hub("nodes"), s.channels, summary))
}

// Summaries implements [store.Summaries].
func (s *Store) Summaries(rooms []string) ([][]byte, error) {
	calls := make([]*call, len(rooms))
	for i, room := range rooms {
		calls[i] = command("get", s.key("room", room, "summary"))
	}
	err := s.readAll(calls...)
	summaries := make([][]byte, len(rooms))
	for i, c := range calls {
		summaries[i] = []byte(c.reply.text())
	}
	return summaries, err
}
