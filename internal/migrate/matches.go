package migrate

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// tallyMark keeps a standing from being added twice.
const tallyMark = "format 1"

// filing is what format 1 stored of a match beside its record.
type filing struct {
	Match string `json:"match"`
	Ended int64  `json:"ended"`
	// Listed has the players in whose public histories the match was, and Counted what it added to the standings.
	Listed  []string          `json:"listed"`
	Counted []json.RawMessage `json:"counted"`
}

// parseFiling gives a filing with no match for a damaged one. Its record is then found by itself, and is taken for private.
func parseFiling(text string) (f filing) {
	_ = json.Unmarshal([]byte(text), &f)
	return f
}

// oldMatch has an empty record if an earlier run has moved it.
type oldMatch struct {
	filing
	record []byte
}

// oldStanding is a player's at one game, as JSON.
type oldStanding struct{ game, text string }

func (m *migration) fileMatches() (err error) {
	m.total, err = m.old.countMatches()
	if err != nil {
		return err
	}
	return m.old.matches(m.filePage)
}

func (m *migration) filePage(page []oldMatch) error {
	page = slices.DeleteFunc(slices.Clone(page), func(match oldMatch) bool { return len(match.record) == 0 })
	headers := make([]record.Header, len(page))
	var people []string
	for i, match := range page {
		header, err := record.ReadHeader(match.record)
		if err != nil { // it stays under its id, in no history
			m.log.Warn().Str("match", match.Match).Err(err).Msg("a record is damaged")
			header = record.Header{Match: match.Match, Ended: match.Ended}
		}
		headers[i], people = header, append(people, header.People()...)
	}
	marks, err := m.erasuresOf(people)
	if err != nil {
		return err
	}
	batch := store.Batch{Lazy: true}
	var rated []store.Document
	ends := map[string]int64{}
	for i, match := range page {
		header, data := archive.Honour(headers[i], match.record, marks)
		for _, player := range headers[i].People() {
			if slices.Contains(header.People(), player) {
				continue
			}
			if err := m.dropPoint(player, header); err != nil {
				return err
			}
		}
		for _, player := range header.People() {
			ends[player] = max(ends[player], header.Ended)
		}
		filed := archive.Filing(header, data, len(match.Listed) > 0)
		filed.Documents[0].Overwrite = true
		batch.Documents, batch.Add = append(batch.Documents, filed.Documents...), append(batch.Add, filed.Add...)
		if header.Rated {
			rated = append(rated, store.Document{Key: header.Match, Data: data})
		}
	}
	stubs, err := m.players.Stubs(ends)
	if err != nil {
		return err
	}
	batch.Documents, batch.Add = append(batch.Documents, stubs.Documents...), append(batch.Add, stubs.Add...)
	if err := m.store.Write(batch); err != nil {
		return err
	}
	if err := m.rateUnrated(rated); err != nil {
		return err
	}
	return m.advance(len(page))
}

// dropPoint takes a match out of the chart of a player whose erasure was under way. Their profile no longer says which charts they have.
func (m *migration) dropPoint(player string, h record.Header) error {
	index := "chart:" + h.Game + ":" + documents.Alias(player)
	start := fmt.Sprintf(`{"ended":%d,"match":%q`, h.Ended, h.Match)
	lines, err := m.store.Lines(index, store.Range{After: start, Limit: 1})
	if len(lines) == 0 || !strings.HasPrefix(lines[0], start) {
		return err
	}
	return m.store.Write(store.Batch{Remove: documents.Dated(h.Ended, index, lines[0]), Lazy: true})
}

// rateUnrated rates, in order, those of these records whose job was waiting, or had expired with its index.
func (m *migration) rateUnrated(records []store.Document) error {
	keys := make([]string, len(records))
	for i, r := range records {
		keys[i] = "rated:" + r.Key
	}
	stored, err := m.store.Get(keys...)
	if err != nil {
		return err
	}
	for i, r := range records {
		var match record.Record
		if strings.Contains(string(stored[i]), `"changes"`) || json.Unmarshal(r.Data, &match) != nil || m.store.Outlived(match.Ended) {
			continue
		}
		if err := m.unlessDamage(m.players.Rate(&match), "the ratings of "+r.Key); err != nil {
			return err
		}
	}
	return nil
}

func (m *migration) addStandings() error {
	return m.old.standings(func(page []oldStanding) error {
		return each(m, page, func(old oldStanding) error {
			var standing struct {
				players.Standing
				Played int64 `json:"played"`
			}
			err := json.Unmarshal([]byte(old.text), &standing)
			if err == nil {
				err = m.players.AddTally(old.game, standing.Standing, standing.Played, tallyMark)
			}
			return m.unlessDamage(err, "a standing of "+old.game)
		})
	})
}

// markCounted keeps a room that tells of its match again from adding it to the standings again.
func (m *migration) markCounted() error {
	return m.old.countedMatches(func(ids []string) error {
		batch := store.Batch{Lazy: true}
		for _, id := range ids {
			batch.Documents = append(batch.Documents, players.CountedMark(id))
		}
		if err := m.store.Write(batch); err != nil {
			return err
		}
		return m.advance(len(ids))
	})
}

// unlessDamage logs and drops an error that comes of stored JSON, since no second try would mend that.
func (m *migration) unlessDamage(err error, what string) error {
	_, malformed := errors.AsType[*json.SyntaxError](err)
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	if malformed || mistyped {
		m.log.Warn().Err(err).Msg("leaving out " + what + ", for damaged data")
		return nil
	}
	return err
}
