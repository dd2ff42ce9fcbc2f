package redis

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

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

// Filing implements [store.Archive]. Until an Amend is complete there may be several forms, and it gives the one that lists the most players.
func (s *Store) Filing(place string) (f store.Filing, err error) {
	forms, err := s.forms(place)
	if err != nil || len(forms) == 0 {
		return f, cmp.Or(err, store.ErrNotFound)
	}
	f = slices.MaxFunc(forms, func(a, b store.Filing) int { return len(a.Listed) - len(b.Listed) })
	if f.Record, err = s.Record(f.Match); err != nil {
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

func (s *Store) forms(place string) ([]store.Filing, error) {
	ended, match := store.SplitPlace(place)
	filings, err := s.filingsBetween(ended, ended, -1)
	return slices.DeleteFunc(filings, func(f store.Filing) bool { return f.Match != match }), err
}

// Amend implements [store.Archive]. Its keys are in many slots, so it is not one step.
// The earlier forms go last, and until then the caller finds its work undone.
func (s *Store) Amend(f store.Filing) error {
	forms, err := s.forms(f.Place())
	if err != nil {
		return err
	}
	calls := s.filing(f)
	for _, player := range f.Listed {
		calls = append(calls,
			command("zremrangebylex", s.historyKey(player), "["+f.Place(), "("+f.HistoryLine()),
			command("zremrangebylex", s.historyKey(player), "("+f.HistoryLine(), "("+f.Place()+"!"))
	}
	if err := s.doAll(calls...); err != nil {
		return err
	}
	calls = nil
	for _, form := range forms {
		if text, _ := json.Marshal(form); len(form.Listed) > len(f.Listed) {
			calls = append(calls, command("zrem", s.archive("filings"), text))
		}
	}
	return s.doAll(calls...)
}

// Unlist implements [store.Archive].
func (s *Store) Unlist(player, place string) error {
	return s.doAll(s.unlisting(place, []string{player}, []store.Line{{Index: store.PrivateIndex(player), Text: place}})...)
}

func (s *Store) unlisting(place string, players []string, private []store.Line) []*call {
	calls := s.indexing(private, nil)
	for _, player := range players {
		calls = append(calls, command("zremrangebylex", s.historyKey(player), "["+place, "("+place+"!"))
	}
	return calls
}

// DropStanding implements [store.Archive].
func (s *Store) DropStanding(game, player string, since int64) error {
	return s.doAll(s.standings("drop", store.Filing{Game: game, Ended: since, Counted: []store.Standing{{Player: store.Player{ID: player}}}}))
}

// Prune implements [store.Archive]. It only reads and deletes, so it can free a full Redis.
func (s *Store) Prune() (more bool, err error) {
	asked := time.Now()
	got, err := s.read(oldestScript.with(1, s.archive("filings"), pruneChunk))
	if err != nil {
		return false, err
	}
	now, texts := got.at(0).int(), got.at(1).texts()
	// A node that started on a full Redis has had no beat to tell it the time.
	s.health.clock.CompareAndSwap(nil, new(store.Reckoning{}.Corrected(now, asked)))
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
		if lines = append(lines, s.unlisting(f.Place(), f.Listed, f.PrivateLines())...); len(f.Counted) > 0 {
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
