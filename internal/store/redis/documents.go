package redis

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/internal/store"
)

func (s *Store) documentKey(name string) string { return s.key("document", name, "data") }
func (s *Store) indexKey(name string) string    { return s.key("index", name, "lines") }

// Get implements [store.Documents].
func (s *Store) Get(names ...string) ([][]byte, error) {
	calls := make([]*call, len(names))
	for i, name := range names {
		calls[i] = command("get", s.documentKey(name))
	}
	err := s.readAll(calls...)
	values := make([][]byte, len(names))
	for i, c := range calls {
		values[i] = []byte(c.reply.text())
	}
	return values, err
}

// Lines implements [store.Documents].
func (s *Store) Lines(index string, part store.Range) ([]string, error) {
	verb, from, to := "zrangebylex", "("+part.After, "+"
	if part.Before != "" {
		to = "(" + part.Before
	}
	if part.Reverse {
		verb, from, to = "zrevrangebylex", to, from
	}
	got, err := s.read(command(verb, s.indexKey(index), from, to, "limit", 0, cmp.Or(part.Limit, -1)))
	return got.texts(), err
}

// Write implements [store.Documents]. The keys are in many slots, so a batch is not one step.
func (s *Store) Write(batch store.Batch) error {
	send := s.doAll
	if len(batch.Add) == 0 && !slices.ContainsFunc(batch.Documents, func(d store.Document) bool { return len(d.Data) > 0 }) {
		send = s.readAll // which reaches a full Redis, so that pruning can free it
	}
	documents := make([]*call, len(batch.Documents))
	for i, d := range batch.Documents {
		documents[i] = documentScript.with(1, s.documentKey(d.Key), d.Overwrite, d.Old, d.Data, d.Life.Milliseconds())
	}
	if err := send(documents...); err != nil {
		return err
	}
	if slices.ContainsFunc(documents, func(c *call) bool { return c.reply.int() == 0 }) {
		return store.ErrChanged
	}
	return send(s.indexing(batch)...)
}

func (s *Store) indexing(batch store.Batch) (calls []*call) {
	expiries := func(line store.Line) string { return s.key("index", line.Index, "expiries") }
	for _, line := range batch.Remove {
		calls = append(calls, command("zrem", s.indexKey(line.Index), line.Text))
		if line.Life > 0 {
			calls = append(calls, command("zrem", expiries(line), line.Text))
		}
	}
	// An index gets its lasting lines in one command, so that no crash leaves only some of them.
	adding := map[string]*call{}
	for _, line := range batch.Add {
		if line.Life > 0 {
			calls = append(calls, lineScript.with(2, s.indexKey(line.Index), expiries(line), line.Text, line.Life.Milliseconds()))
			continue
		}
		add := adding[line.Index]
		if add == nil {
			add = command("zadd", s.indexKey(line.Index))
			adding[line.Index] = add
			calls = append(calls, add)
		}
		add.args = append(add.args, 0, line.Text)
	}
	return calls
}
