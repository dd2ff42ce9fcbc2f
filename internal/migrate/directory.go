package migrate

import (
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
)

// oldDirectory is format 1 in a data directory. Its keys, where a slash joins the parts:
//
//	j room position   an entry of a journal
//	P room            a mark that the journal is prolonged
//	u room            a room's summary
//	s player room     when a seat was noted
//	d kind key        when a job is due
//	a kind            a mark that the first release's rooms have been made due
//	m match           a record
//	t ended+match     a filing
//	h player ended+match   a row of a public history, with the players' names
//	p game player     a standing
//	r game rank       the same, in the leaderboard's order
//	o key             a document
//	e time key        when a document expires
//	i index text      a line of an index
type oldDirectory struct {
	raw   embedded.Raw
	store *embedded.Store
}

func (d oldDirectory) setFormat() error { return d.raw.SetFormat() }

// take deletes each page of the keys with a prefix, once visit has succeeded.
func (d oldDirectory) take(prefix string, visit func([]embedded.Pair) error) error {
	return d.raw.Scan(prefix, func(page []embedded.Pair) error {
		if err := visit(page); err != nil {
			return err
		}
		return d.raw.Write(nil, keysOf(page, ""))
	})
}

func keysOf(page []embedded.Pair, without string) []string {
	keys := make([]string, len(page))
	for i, pair := range page {
		keys[i] = strings.TrimPrefix(pair.Key, without)
	}
	return keys
}

func (d oldDirectory) drop(visit func(keys int) error, prefixes ...string) error {
	for _, prefix := range prefixes {
		if err := d.take(prefix, func(page []embedded.Pair) error { return visit(len(page)) }); err != nil {
			return err
		}
	}
	return nil
}

func (d oldDirectory) dropUnused(visit func(keys int) error) error {
	return d.drop(visit, "h/", "r/", "s/", "u/", "a/", "i/private:", "i/rollcall/", "o/rollcall:")
}

func (d oldDirectory) documents(prefix string, visit func(keys []string) error) error {
	return d.raw.Scan("o/"+prefix, func(page []embedded.Pair) error { return visit(keysOf(page, "o/")) })
}

func (d oldDirectory) jobs(visit func([]store.Job) ([]store.Job, error)) error {
	return d.raw.Scan("d/", func(page []embedded.Pair) error {
		jobs := make([]store.Job, len(page))
		for i, key := range keysOf(page, "d/") {
			jobs[i].Kind, jobs[i].Key, _ = strings.Cut(key, "/")
			jobs[i].At, _ = strconv.ParseInt(page[i].Value, 10, 64)
		}
		outdated, err := visit(jobs)
		if err != nil {
			return err
		}
		var keys []string
		for _, job := range outdated {
			keys = append(keys, "d/"+job.Kind+"/"+job.Key)
		}
		return d.writeAfterJobs(keys)
	})
}

// writeAfterJobs deletes keys only once the jobs that follow from them are stored, which otherwise wait for the next commit.
func (d oldDirectory) writeAfterJobs(deleted []string) error {
	if err := d.raw.Sync(); err != nil {
		return err
	}
	return d.raw.Write(nil, deleted)
}

func (d oldDirectory) countMatches() (n int, err error) {
	err = d.raw.Scan("t/", func(page []embedded.Pair) error {
		n += len(page)
		return nil
	})
	return n, err
}

func (d oldDirectory) matches(visit func([]oldMatch) error) error {
	err := d.raw.Scan("t/", func(page []embedded.Pair) (err error) {
		matches, moved := make([]oldMatch, len(page)), keysOf(page, "")
		for i, pair := range page {
			matches[i].filing = parseFiling(pair.Value)
			key := "m/" + matches[i].Match
			moved = append(moved, key)
			matches[i].record, err = d.raw.Get(key)
			if err != nil {
				return err
			}
		}
		if err := visit(matches); err != nil {
			return err
		}
		return d.writeAfterJobs(moved)
	})
	if err != nil {
		return err
	}
	return d.raw.Scan("m/", func(page []embedded.Pair) error { // whose filings were lost to damage
		matches := make([]oldMatch, len(page))
		for i, id := range keysOf(page, "m/") {
			matches[i] = oldMatch{filing{Match: id}, []byte(page[i].Value)}
		}
		if err := visit(matches); err != nil {
			return err
		}
		return d.writeAfterJobs(keysOf(page, ""))
	})
}

func (d oldDirectory) standings(visit func([]oldStanding) error) error {
	return d.take("p/", func(page []embedded.Pair) error {
		standings := make([]oldStanding, len(page))
		for i, key := range keysOf(page, "p/") {
			game, _, _ := strings.Cut(key, "/")
			standings[i] = oldStanding{game, page[i].Value}
		}
		return visit(standings)
	})
}

// countedMatches reads the filings, since a match was counted in one step with its filing. Those are deleted with the records.
func (d oldDirectory) countedMatches(visit func(ids []string) error) error {
	since := "t/" + store.Stamp(d.store.Now()-2*features.RepeatWithin.Milliseconds())
	return d.raw.Scan("t/", func(page []embedded.Pair) error {
		var ids []string
		for _, pair := range page {
			if pair.Key < since {
				continue
			}
			if f := parseFiling(pair.Value); len(f.Counted) > 0 {
				ids = append(ids, f.Match)
			}
		}
		return visit(ids)
	})
}

func (d oldDirectory) journals(visit func([]*oldJournal) error) error {
	last := ""
	return d.raw.Scan("j/", func(page []embedded.Pair) error {
		var journals []*oldJournal
		var lives []time.Duration
		for _, key := range keysOf(page, "j/") {
			name, _, _ := strings.Cut(key, "/")
			if name == last {
				continue
			}
			last = name
			j, life, err := d.readJournal(name)
			if err != nil {
				return err
			}
			journals, lives = append(journals, j), append(lives, life)
		}
		if err := visit(journals); err != nil {
			return err
		}
		for i, j := range journals {
			if err := d.saveJournal(j, lives[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// readJournal also deletes the entries that a cut left behind, which may hold names, and drops junk bars.
func (d oldDirectory) readJournal(name string) (j *oldJournal, life time.Duration, err error) {
	j, life = &oldJournal{name: name}, journalLife
	var leftOver []string
	var rewritten []embedded.Pair
	err = d.raw.Scan("j/"+name+"/", func(page []embedded.Pair) error {
		for _, pair := range page {
			text, changed := withoutJunkBars(pair.Value)
			entry, err := store.ParseEntry(text)
			switch {
			case err != nil: // it stays, for the room to report
			case len(j.entries) > 0 && entry.Seq < j.entries[0].Seq:
				leftOver = append(leftOver, pair.Key)
			default:
				j.entries = append(j.entries, entry)
				if changed {
					rewritten = append(rewritten, embedded.Pair{Key: pair.Key, Value: text})
				}
			}
		}
		return nil
	})
	if err != nil {
		return nil, 0, err
	}
	mark, err := d.raw.Get("P/" + name)
	if err != nil {
		return nil, 0, err
	}
	if mark != nil {
		life += prolonged
	}
	j.expired = j.changed()+life.Milliseconds() <= d.store.Now()
	return j, life, d.raw.Write(rewritten, leftOver)
}

func (d oldDirectory) saveJournal(j *oldJournal, life time.Duration) error {
	if j.drop {
		return d.take("j/"+j.name+"/", func([]embedded.Pair) error { return nil })
	}
	return d.raw.AddHead(j.name, life, j.head)
}

func (d oldDirectory) finish(visit func(keys int) error) error {
	err := d.take("e/", func(page []embedded.Pair) error {
		expiries := make([]embedded.Pair, len(page))
		for i, key := range keysOf(page, "e/") {
			stamp, document, _ := strings.Cut(key, "/")
			expiries[i].Key = "x/" + stamp + "/o/" + document
		}
		if err := d.raw.Write(expiries, nil); err != nil {
			return err
		}
		return visit(len(page))
	})
	if err != nil {
		return err
	}
	// The files still hold every old row, and the names of all who were ever erased. They are rewritten while the node serves.
	if err := d.store.Schedule(store.Job{Kind: erasure.RewriteKind, Key: store.Stamp(longAgo), At: longAgo}); err != nil {
		return err
	}
	if err := d.raw.Sync(); err != nil {
		return err
	}
	return d.drop(visit, "P/")
}
