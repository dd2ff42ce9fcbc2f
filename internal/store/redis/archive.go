package redis

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/store"
)

const (
	// markLife is how long a match is remembered as counted. From half of that
	// on, its record is the mark.
	markLife   = 48 * time.Hour
	pruneChunk = 200
)

var oldestScript = load("oldest.lua")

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
	text, _ := json.Marshal(f)
	calls := []*call{
		command("set", s.archive("format"), store.Format, "nx"),
		command("zadd", s.archive("filings"), f.Ended, text),
		command("set", s.key("match", f.Match, "record"), f.Record),
	}
	for _, player := range f.Listed {
		calls = append(calls, command("zadd", s.key("player", player, "history"), 0, f.HistoryLine()))
	}
	if len(f.Counted) > 0 {
		calls = append(calls, s.standings("count", f))
	}
	return s.doAll(calls...)
}

func (s *Store) standings(verb string, f store.Filing) *call {
	counted, _ := json.Marshal(f.Counted)
	return countScript.with(3, s.key("game", f.Game, "tallies"), s.key("game", f.Game, "ranks"), s.key("game", f.Game, "counted:"+f.Match),
		verb, counted, f.Ended, markLife.Milliseconds())
}

// Record implements [store.Archive].
func (s *Store) Record(match string) ([]byte, error) {
	got, err := s.read(command("get", s.key("match", match, "record")))
	if err == nil && got.value == nil {
		err = store.ErrNotFound
	}
	return []byte(got.text()), err
}

// Records implements [store.Archive].
func (s *Store) Records(matches []string) ([][]byte, error) {
	calls := make([]*call, len(matches))
	for i, match := range matches {
		calls[i] = command("get", s.key("match", match, "record"))
	}
	if err := s.readAll(calls...); err != nil {
		return nil, err
	}
	records := make([][]byte, len(matches))
	for i, c := range calls {
		records[i] = []byte(c.reply.text())
	}
	return records, nil
}

// History implements [store.Archive].
func (s *Store) History(player, cursor string) (store.Page, error) {
	from := "+"
	if cursor != "" {
		from = "(" + cursor
	}
	got, err := s.read(command("zrevrangebylex", s.key("player", player, "history"), from, "-", "limit", 0, store.PageSize+1))
	return store.NewPage(got.texts()), err
}

// Leaderboard implements [store.Archive].
func (s *Store) Leaderboard(game string) ([]store.Standing, error) {
	got, err := s.read(command("zrange", s.key("game", game, "ranks"), 0, store.BoardSize-1))
	if err != nil {
		return nil, err
	}
	lines := got.texts()
	for i, line := range lines {
		_, lines[i], _ = strings.Cut(line, " ")
	}
	return decodeEach[store.Standing](lines)
}

// Prune implements [store.Archive]. It only reads and deletes, so it can free a full Redis.
func (s *Store) Prune() (more bool, err error) {
	got, err := s.read(oldestScript.with(1, s.archive("filings"), pruneChunk))
	if err != nil {
		return false, err
	}
	now, texts := got.at(0).int(), got.at(1).texts()
	oldest, err := decodeEach[store.Filing](texts)
	if err != nil {
		return false, err
	}
	var drops []*call
	done := []any{"zrem", s.archive("filings"), ""}
	for i, f := range oldest {
		more = f.Outlived(now, s.cfg.Keep)
		if !more {
			break
		}
		done = append(done, texts[i])
		drops = append(drops, command("del", s.key("match", f.Match, "record")))
		for _, player := range f.Listed {
			drops = append(drops, command("zremrangebylex", s.key("player", player, "history"), "["+f.Place(), "("+f.Place()+"!"))
		}
		if len(f.Counted) > 0 {
			drops = append(drops, s.standings("drop", f))
		}
	}
	if err := s.readAll(drops...); err != nil {
		return false, err
	}
	return more, s.readAll(command(done...))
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
