package migrate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"encoding/json"

	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/migrate/olddata"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

var started = time.Now().Truncate(time.Second)

func ago(d time.Duration) int64 { return started.Add(-d).UnixMilli() }

func parts(s store.Store) (*archive.Archive, *players.Players) {
	kept := documents.Store{Store: s}
	matches := archive.New(kept, erasure.NewMarks(s))
	return matches, players.New(kept, matches, func(string) bool { return false })
}

func erasedProfile(player string, at int64) (key, document string) {
	return players.ProfileKind + documents.Alias(player), fmt.Sprintf(`{"at":%d,"data":{"erased":%d}}`, at, at)
}

func lines(s store.Store, index string) []string {
	return must(s.Lines(index, store.Range{Limit: 100}))
}

func journalOf(at int64, events ...string) (entries []store.Entry) {
	for i, event := range events {
		entries = append(entries, store.Entry{ID: uint64(i + 1), At: at, Seq: int64(i + 10), Data: []byte(event)})
	}
	return entries
}

const adaAtATable = `{"op":"table","table":{"format":1,"game":"dice","tag":"final","seats":[{"player":{"id":"ada","name":"ADA"}},{}]}}`

func TestManyPagesOfMatchesKeepTheirHistoriesAndStandings(t *testing.T) {
	afterMigrating(t, olddata.Many(3000), func(t *testing.T, s store.Store) {
		matches, all := parts(s)
		for i := range 300 {
			want(t, "the matches of a player", len(must(matches.History(fmt.Sprint("old", i), "", false)).Matches), "20")
		}
		want(t, "the standings", len(must(s.Lines("wins:"+olddata.Game, store.Range{Limit: 1000}))), "300")
		want(t, "a standing", must(all.Leaderboard(olddata.Game))[0].Tally, "{10 10 0}")
	})
}

func TestAMatchThatItsRoomTellsOfAgainIsCountedAndRatedOnce(t *testing.T) {
	waiting := olddata.Match{Ended: ago(time.Minute), Winner: "ada", Loser: "lin", Quick: true, Rated: true}
	jobless := olddata.Match{Ended: ago(time.Hour), Winner: "ada", Loser: "lin", Quick: true, Rated: true}
	data := olddata.Data{Matches: []olddata.Match{waiting, jobless}, Jobs: []store.Job{{Kind: "rating", Key: waiting.ID(), At: 1}}}
	afterMigrating(t, data, func(t *testing.T, s store.Store) {
		matches, all := parts(s)
		for _, m := range data.Matches {
			told := features.Match{Record: &record.Record{}, Public: true, Counted: true}
			testbed.Must(t, json.Unmarshal(must(matches.Record(m.ID())), told.Record))
			testbed.Must(t, all.MatchEnded(told))
		}
		want(t, "the standings", must(all.Leaderboard(olddata.Game)), "[{ada ADA {2 0 0}} {lin LIN {0 2 0}}]")
		want(t, "the rated matches", must(all.Rating("ada", olddata.Game)).Played, "2")
		want(t, "the matches before the later one", must(all.Changes(waiting.ID()))[0].Before.Played, "1")
		want(t, "the old jobs", keysOfJobs(s, "rating"), "[]")
	})
}

func TestAnErasureThatLostItsJobIsCompleted(t *testing.T) {
	match := olddata.Match{Ended: ago(time.Hour), Winner: "ada", Loser: "eve", Quick: true}
	key, profile := erasedProfile("eve", ago(time.Minute)+123)
	chart := "chart:old:" + documents.Alias("eve")
	data := olddata.Data{
		Matches: []olddata.Match{match},
		Documents: map[string]string{
			key:                         profile,
			"webhook/end_" + match.ID(): `{"body":{"data":{"seats":[{"id":"ada","name":"ADA"},{"id":"eve","name":"EVE"}]}},"tries":3,"expires":1}`,
			"webhook/delivered":         `{"tries":1,"expires":1}`,
		},
		Lines: documents.Dated(match.Ended, chart, fmt.Sprintf(`{"ended":%d,"match":%q,"rating":1400}`, match.Ended, match.ID())),
	}
	afterMigrating(t, data, func(t *testing.T, s store.Store) {
		_, all := parts(s)
		stored := must(s.Get(archive.RecordKind+match.ID(), "webhook/end_"+match.ID(), erasure.MarkKey("eve")))
		for _, document := range stored[:2] {
			if text := string(document); strings.Contains(text, "EVE") || !strings.Contains(text, "ADA") {
				t.Errorf("the store has %s", text)
			}
		}
		mark := erasure.Mark{Player: "eve", At: ago(time.Minute) + 999}
		want(t, "the mark", string(stored[2]), store.Stamp(mark.At))
		want(t, "the erasures", keysOfJobs(s, erasure.JobKind), "["+mark.String()+"]")
		want(t, "the standings", must(all.Leaderboard(olddata.Game)), "[{ada ADA {1 0 0}}]")
		want(t, "the chart and the history", slices.Concat(lines(s, chart), lines(s, "history:"+documents.Alias("eve"))), "[]")
		want(t, "the webhooks that wait", keysOfJobs(s, "webhook"), "[end_"+match.ID()+"]")
	})
}

func TestWhatAPlayerHasDoneSinceTheirErasureStays(t *testing.T) {
	match := olddata.Match{Ended: ago(time.Minute), Winner: "eve", Loser: "ada", Quick: true}
	key, profile := erasedProfile("eve", ago(time.Hour)+123)
	data := olddata.Data{Matches: []olddata.Match{match}, Documents: map[string]string{key: profile}, Jobs: []store.Job{{Kind: "erasure", Key: "eve", At: 1}}}
	afterMigrating(t, data, func(t *testing.T, s store.Store) {
		matches, all := parts(s)
		mark := erasure.Mark{Player: "eve", At: ago(time.Hour) + 999}
		want(t, "the erasures", keysOfJobs(s, erasure.JobKind), "["+mark.String()+"]")
		testbed.Must(t, all.Erase(t.Context(), mark))
		testbed.Must(t, matches.Erase(t.Context(), mark))
		want(t, "the leader", must(all.Leaderboard(olddata.Game))[0], "{eve EVE {1 0 0}}")
		want(t, "the history", len(must(matches.History("eve", "", false)).Matches), "1")
	})
}

func TestEveryJournalIsDueOnceAndCanBeFoundByAllWhomItNames(t *testing.T) {
	key, profile := erasedProfile("eve", ago(time.Minute))
	data := olddata.Data{
		Documents: map[string]string{key: profile},
		Jobs:      []store.Job{{Kind: "room", Key: "AAAAAA/0123456789abcdef", At: 1}, {Kind: "room", Key: "tournament-OPEN00", At: 1}},
		Journals: map[string][]store.Entry{
			"AAAAAA":            journalOf(ago(time.Hour), adaAtATable, `{"op":"sit","seat":1,"player":{"id":"lin","name":"LIN"}}`, `{"op":"free","seat":1}`),
			"BROKEN":            journalOf(ago(time.Hour), `{"op":"ta`, `{"op":"sit","seat":7}`),
			"NEWER0":            journalOf(ago(time.Hour), `{"op":"table","v":99,"more":1}`),
			"tournament-FILED0": journalOf(ago(time.Hour), `{"filed":true}`),
			"tournament-OPEN00": journalOf(ago(time.Hour), `{"whole":{"created":5}}`, `{"enters":{"id":"eve","name":"EVE"}}`, `{"leaves":"eve"}`),
		},
	}
	afterMigrating(t, data, func(t *testing.T, s store.Store) {
		want(t, "the rooms that are due", keysOfJobs(s, "room"), "[AAAAAA BROKEN NEWER0]")
		want(t, "the tournaments that are due", keysOfJobs(s, "tournament"), "[OPEN00]")
		want(t, "the head", string(s.Heads("AAAAAA")[0].Data), `{"game":"dice","seats":[{"id":"ada","name":"ADA"}]}`)
		want(t, "the notes of who sits", lines(s, "rooms:"+documents.Alias("ada")), "[in AAAAAA named AAAAAA]")
		want(t, "the notes of who has left", lines(s, "rooms:"+documents.Alias("lin")), "[named AAAAAA]")
		want(t, "the notes of who was erased", lines(s, "tournaments:eve"), "[0000000000005OPEN00 plays]")
		filed := s.Attach("tournament-FILED0", deaf{})
		defer filed.Close()
		want(t, "the journal of a tournament that is a document", must(filed.Sync(0, store.Viewers{})).Same, "true")
	})
}

func TestJournalsLoseTheirJunkBarsAndNothingElse(t *testing.T) {
	barred := `"barred":["` + strings.Repeat(`\u003c`, 1022) + `","kim"]`
	data := olddata.Data{Journals: map[string][]store.Entry{
		"AAAAAA":            journalOf(ago(time.Hour), `{"op":"table","table":{"game":"dice",`+barred+`,"locked":true}}{"removed":["lin"]}`),
		"tournament-OPEN00": journalOf(ago(time.Hour), `{"whole":{`+barred+`,"created":5}}`),
	}}
	afterMigrating(t, data, func(t *testing.T, s store.Store) {
		for name, lean := range map[string]string{
			"AAAAAA":            `{"op":"table","table":{"game":"dice","barred":["kim"],"locked":true}}{"removed":["lin"]}`,
			"tournament-OPEN00": `{"whole":{"barred":["kim"],"created":5}}`,
		} {
			journal := s.Attach(name, deaf{})
			first := must(journal.Sync(0, store.Viewers{})).Entries[0]
			journal.Close()
			want(t, "the first entry of "+name, fmt.Sprint(first.ID, " ", first.Seq, " ", string(first.Data)), "1 10 "+lean)
		}
	})
}

func TestADamagedProfileOrListOfBansStopsNothing(t *testing.T) {
	data := olddata.Data{
		Matches:   []olddata.Match{{Ended: ago(time.Hour), Winner: "ada", Loser: "lin", Quick: true, Rated: true}},
		Documents: map[string]string{players.ProfileKind + documents.Alias("lin"): `{"at":1,"da`, "bans": `[1]`},
	}
	afterMigrating(t, data, func(t *testing.T, s store.Store) {
		matches, all := parts(s)
		want(t, "the standings", must(all.Leaderboard(olddata.Game)), "[{ada ADA {1 0 0}}]")
		want(t, "the history", len(must(matches.History("lin", "", false)).Matches), "1")
	})
}

func TestADirectoryLosesWhatACutLeftBehindAndRevivesNoRoom(t *testing.T) {
	t.Parallel()
	leftOver := store.Entry{ID: 9, At: 1, Seq: 2, Data: []byte(`{"op":"sit","player":{"id":"eve","name":"EVE"}}`)}
	cfg := stores["directory"](t, olddata.Data{Journals: map[string][]store.Entry{
		"AAAAAA": append(journalOf(ago(time.Hour), adaAtATable), leftOver),
		"GONE00": journalOf(ago(25*time.Hour), adaAtATable),
	}})
	s := open(t, cfg)
	want(t, "the rooms that are due", keysOfJobs(s, "room"), "[AAAAAA]")
	testbed.Must(t, s.Close())
	dump := dumpDirectory(t, cfg.Dir)
	want(t, "the name is left", strings.Contains(fmt.Sprint(dump), "EVE"), "false")
	want(t, "the life in milliseconds", strings.Fields(dump["H/GONE00"])[0], "86700000")
}

func TestTheTimeOfAMigrationIsAGap(t *testing.T) {
	t.Parallel()
	for name, write := range stores {
		t.Run(name, func(t *testing.T) {
			cfg := write(t, olddata.Many(1000))
			var completed time.Time
			cfg.Store.Log = cfg.Store.Log.Output(onLine(func(line string) {
				if strings.Contains(line, "is complete") {
					completed = time.Now()
				}
			})).Level(0)
			room := open(t, cfg).Attach("AAAAAA", deaf{})
			defer room.Close()
			if gap := must(room.Sync(0, store.Viewers{})).Gap; completed.IsZero() || gap < completed.UnixMilli()-1 {
				t.Errorf("the gap ended at %d, and the migration at %d", gap, completed.UnixMilli())
			}
		})
	}
}

type onLine func(string)

func (f onLine) Write(line []byte) (int, error) {
	f(string(line))
	return len(line), nil
}

type deaf struct{ store.Listener }

func (deaf) Stale() {}

func TestADirectoryWithoutItsVersionIsMigrated(t *testing.T) {
	t.Parallel()
	cfg := stores["directory"](t, olddata.Many(2))
	want(t, "records are seen before", HasRecords(cfg.Dir), "true")
	testbed.Must(t, os.Remove(filepath.Join(cfg.Dir, "FORMAT")))
	s := open(t, cfg)
	matches, _ := parts(s)
	want(t, "the history", len(must(matches.History("old0", "", false)).Matches), "2")
	testbed.Must(t, s.Close())
	want(t, "the version", string(must(os.ReadFile(filepath.Join(cfg.Dir, "FORMAT")))), "2\n")
	want(t, "records are seen after", HasRecords(cfg.Dir), "true")
}

func BenchmarkAHundredThousandMatches(b *testing.B) {
	for name, write := range stores {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				cfg := write(b, olddata.Many(100_000))
				b.StartTimer()
				testbed.Must(b, must(Open(b.Context(), cfg)).Close())
			}
		})
	}
}

func TestASearchFindsThePlayersOfAnEarlierRelease(t *testing.T) {
	erasedKey, erased := erasedProfile("eve", ago(time.Minute))
	data := olddata.Data{
		Matches: []olddata.Match{{Ended: ago(2 * time.Hour), Winner: "ada", Loser: "eve", Quick: true}, {Ended: ago(time.Hour), Winner: "kim", Loser: "joe"}},
		Documents: map[string]string{
			erasedKey: erased,
			players.ProfileKind + documents.Alias("joe"): `{"at":5,"data":{"id":"joe","name":"Joseph"}}`,
			players.ProfileKind + documents.Alias("sam"): `{"at":5,"data":{"id":"sam","name":"Linked"}}`,
		},
	}
	afterMigrating(t, data, func(t *testing.T, s store.Store) {
		_, all := parts(s)
		found, next, err := all.Search("", "", 10)
		testbed.Must(t, err)
		slices.SortFunc(found, func(a, b protocol.Player) int { return strings.Compare(a.ID, b.ID) })
		want(t, "the players", string(protocol.Encode(found))+next,
			`[{"id":"ada","name":"ADA"},{"id":"joe","name":"Joseph"},{"id":"kim","name":"KIM"},{"id":"sam","name":"Linked"}]`)
	})
}
