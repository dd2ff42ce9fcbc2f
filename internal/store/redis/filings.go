package redis

import (
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/internal/store"
)

// What is done to matches after they have been filed.

const (
	pruneChunk = 200
	// sameMoment is more matches than end in one millisecond.
	sameMoment = 100
)

var oldestScript = load("oldest.lua")

// Filings implements [store.Archive].
func (s *Store) Filings(after string, n int) ([]store.Filing, error) {
	ended, _ := store.SplitPlace(after)
	filings, err := s.filingsBetween(ended, "+inf", n+sameMoment)
	if err != nil {
		return nil, err
	}
	filings = slices.DeleteFunc(filings, func(f store.Filing) bool { return f.Place() <= after })
	return s.withRecords(filings[:min(n, len(filings))])
}

// filingsBetween gives them in the order of their places, since the text of each begins with its match.
func (s *Store) filingsBetween(from, to any, n int) ([]store.Filing, error) {
	got, err := s.read(command("zrangebyscore", s.archive("filings"), from, to, "limit", 0, n))
	if err != nil {
		return nil, err
	}
	return decodeEach[store.Filing](got.texts())
}

func (s *Store) withRecords(filings []store.Filing) ([]store.Filing, error) {
	matches := make([]string, len(filings))
	for i, f := range filings {
		matches[i] = f.Match
	}
	records, err := s.Records(matches)
	for i, record := range records {
		filings[i].Record = record
	}
	return filings, err
}

// Filing implements [store.Archive]. An Amend that was cut short leaves two, and it gives the one that has the most names.
func (s *Store) Filing(place string) (f store.Filing, err error) {
	ended, match := store.SplitPlace(place)
	filings, err := s.filingsBetween(ended, ended, -1)
	if err != nil {
		return f, err
	}
	if filings = slices.DeleteFunc(filings, func(f store.Filing) bool { return f.Match != match }); len(filings) == 0 {
		return f, store.ErrNotFound
	}
	f = slices.MaxFunc(filings, func(a, b store.Filing) int { return len(a.Listed) - len(b.Listed) })
	if f.Record, err = s.Record(match); err != nil {
		return f, err
	}
	for _, player := range f.Listed {
		got, err := s.read(command("zrangebylex", s.historyKey(player), "["+place, "("+place+"!"))
		if _, f.Summary = store.SplitHistoryLine(got.at(0).text()); err != nil || len(f.Summary) > 0 {
			return f, err
		}
	}
	return f, nil
}

// Amend implements [store.Archive]. Its keys are in many slots, so it is not one step. The
// lines of those who are no longer named go last, and until then the caller finds its work undone.
func (s *Store) Amend(old, amended store.Filing) error {
	calls := s.filing(amended)
	if string(old.Summary) != string(amended.Summary) {
		for _, player := range amended.Listed {
			calls = append(calls, command("zrem", s.historyKey(player), old.HistoryLine()))
		}
	}
	if err := s.doAll(calls...); err != nil {
		return err
	}
	gone := slices.DeleteFunc(slices.Clone(old.Listed), func(player string) bool { return slices.Contains(amended.Listed, player) })
	calls = s.unlisting(old, gone, slices.DeleteFunc(old.PrivateLines(), func(l store.Line) bool { return slices.Contains(amended.PrivateLines(), l) }))
	if text, _ := json.Marshal(old); len(gone) > 0 {
		calls = append(calls, command("zrem", s.archive("filings"), text))
	}
	return s.doAll(calls...)
}

func (s *Store) unlisting(f store.Filing, players []string, private []store.Line) []*call {
	calls := s.indexing(private, nil)
	for _, player := range players {
		calls = append(calls, command("zremrangebylex", s.historyKey(player), "["+f.Place(), "("+f.Place()+"!"))
	}
	return calls
}

// DropStanding implements [store.Archive].
func (s *Store) DropStanding(game, player string, since int64) error {
	return s.doAll(s.standings("drop", store.Filing{Game: game, Ended: since, Counted: []store.Standing{{Player: store.Player{ID: player}}}}))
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
	if oldest, err = s.withRecords(slices.DeleteFunc(oldest, func(f store.Filing) bool { return !f.Outlived(now, s.cfg.Keep) })); err != nil {
		return false, err
	}
	var lines, records []*call
	done := []any{"zrem", s.archive("filings"), ""}
	for i, f := range oldest {
		done, records = append(done, texts[i]), append(records, command("del", s.recordKey(f.Match)))
		if lines = append(lines, s.unlisting(f, f.Listed, f.PrivateLines())...); len(f.Counted) > 0 {
			lines = append(lines, s.standings("drop", f))
		}
	}
	for _, calls := range [][]*call{lines, records, {command(done...)}} {
		if err := s.readAll(calls...); err != nil {
			return false, err
		}
	}
	return len(oldest) == pruneChunk, nil
}
