package redis

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// markLife is how long a match is remembered as counted. From half of that on, its record is the mark.
const markLife = 48 * time.Hour

// File implements [store.Archive].
func (s *Store) File(f store.Filing) error {
	if f.Outlived(s.Now(), s.cfg.Keep) {
		return nil
	}
	if f.Outlived(s.Now(), markLife/2) {
		if _, err := s.Record(f.Match); !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	calls := append(s.filing(f), command("set", s.archive("format"), store.Format, "nx"))
	if len(f.Counted) > 0 {
		calls = append(calls, s.standings("count", f))
	}
	return s.doAll(calls...)
}

func (s *Store) recordKey(match string) string   { return s.key("match", match, "record") }
func (s *Store) historyKey(player string) string { return s.key("player", player, "history") }

func (s *Store) filing(f store.Filing) []*call {
	text, _ := json.Marshal(f)
	calls := []*call{command("zadd", s.archive("filings"), f.Ended, text), command("set", s.recordKey(f.Match), f.Record)}
	for _, player := range f.Listed {
		calls = append(calls, command("zadd", s.historyKey(player), 0, f.HistoryLine()))
	}
	return append(calls, s.indexing(nil, f.PrivateLines())...)
}

func (s *Store) countedKey(f store.Filing) string { return s.key("game", f.Game, "counted:"+f.Match) }

func (s *Store) standings(verb string, f store.Filing) *call {
	counted, _ := json.Marshal(f.Counted)
	return countScript.with(3, s.key("game", f.Game, "tallies"), s.key("game", f.Game, "ranks"), s.countedKey(f),
		verb, counted, f.Ended, markLife.Milliseconds())
}

// Record implements [store.Archive].
func (s *Store) Record(match string) ([]byte, error) {
	got, err := s.read(command("get", s.recordKey(match)))
	if err == nil && got.value == nil {
		err = store.ErrNotFound
	}
	return []byte(got.text()), err
}

// Records implements [store.Archive].
func (s *Store) Records(matches []string) ([][]byte, error) { return s.getAll(matches, s.recordKey) }

// History implements [store.Archive].
func (s *Store) History(player, before string, n int) ([]string, error) {
	lines, err := s.linesBefore(s.historyKey(player), before, n)
	for i, line := range lines {
		lines[i], _ = store.SplitHistoryLine(line)
	}
	return lines, err
}

// Leaderboard implements [store.Archive].
func (s *Store) Leaderboard(game string, n int) ([]store.Standing, error) {
	got, err := s.read(command("zrange", s.key("game", game, "ranks"), 0, n-1))
	if err != nil {
		return nil, err
	}
	lines := got.texts()
	for i, line := range lines {
		_, lines[i], _ = strings.Cut(line, " ")
	}
	return decodeEach[store.Standing](lines)
}

func decodeEach[T any](texts []string) ([]T, error) {
	values := make([]T, len(texts))
	for i, text := range texts {
		if err := json.Unmarshal([]byte(text), &values[i]); err != nil {
			return nil, err
		}
	}
	return values, nil
}
