package reports

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"testing"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/table"
	"github.com/parlor/parlor/internal/testbed"
)

var home, school = netip.MustParsePrefix("192.0.2.1/32"), netip.MustParsePrefix("192.0.2.2/32")

func allowed() error { return nil }

func open(s store.Store) *Reports { return New(s, erasure.NewMarks(s), zerolog.Nop()) }

// idOf makes an id in which the name does not appear.
func idOf(name string) string { return fmt.Sprintf("%x", name) }

// evidence is of a report in a room with these lines, each a name, a colon and a text.
func evidence(at int64, room, by, about string, lines ...string) Evidence {
	var w Witness
	w.meet(person{idOf(about), about, at})
	for i, line := range lines {
		name, text, _ := strings.Cut(line, ": ")
		message := protocol.Encode(protocol.Chat{From: Player{ID: idOf(name), Name: name}, Text: text})
		w.Hear(table.ChatLine{Message: message, ID: fmt.Sprint(i), From: idOf(name), At: at})
	}
	return storetest.Got(w.Testify(&table.Table{}, room, Player{ID: idOf(by), Name: by}, idOf(about), at))
}

func listed(t *testing.T, r *Reports) []Report {
	t.Helper()
	page, _, err := r.List("")
	testbed.Must(t, err)
	return page
}

func TestAnErasureLeavesOnlyWhatAReportIsAbout(t *testing.T) {
	lines := []string{"Bob: Ada is a Dolt, says Bob", "Dolt: hi ada, hi Adam", "Ada: bob! dolt!"}
	for erased, want := range map[string]string{
		"Bob":  "Ada about Deleted player, [Ada]|Deleted player: Ada is a Dolt, says Bob|Dolt: hi ada, hi Adam|Ada: …! dolt!",
		"Dolt": "Ada about Bob, [Ada]|Bob: Ada is a Dolt, says Bob|Deleted player: …|Ada: bob! …!",
		"Ada":  "Deleted player about Bob, […]|Bob: … is a Dolt, says Bob|Dolt: hi …, hi Adam|Deleted player: …",
	} {
		t.Run(erased, func(t *testing.T) {
			storetest.OnEach(t, func(t *testing.T, s store.Store) {
				r, now := open(s), s.Now()
				e := evidence(now, "ROOM", "Ada", "Bob", lines...)
				e.Typed = []string{"Ada"}
				testbed.Must(t, r.File(e, home, allowed))
				whole := listed(t, r)
				testbed.Must(t, r.Erase(t.Context(), erasure.Mark{Player: idOf(erased), At: now - 1}))
				storetest.Same(t, "the report after an earlier erasure", listed(t, r), whole)

				testbed.Must(t, r.Erase(t.Context(), erasure.Mark{Player: idOf(erased), At: now}))
				report := listed(t, r)[0]
				got := []string{fmt.Sprintf("%s about %s, %s", report.By.Name, report.About.Name, report.Typed)}
				for _, line := range report.Lines {
					got = append(got, line.From.Name+": "+line.Text)
				}
				storetest.Same(t, "the report", strings.Join(got, "|"), want)
				document := string(storetest.Got(s.Get(reportKey(report.ID)))[0])
				storetest.Same(t, "whether the id is stored", strings.Contains(document, `"`+idOf(erased)+`"`), erased == "Bob")
				storetest.Same(t, "the player's lines", len(storetest.Got(s.Lines(namedIndex(idOf(erased)), store.Range{}))), 0)
			})
		})
	}
}

func TestReportsComeNewestFirstInPagesAndLastThirtyDays(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, s store.Store) {
		r, now := open(s), s.Now()
		testbed.Must(t, r.File(evidence(now-Life.Milliseconds(), "OLD", "Ada", "Bob"), home, allowed))
		for i := range pageSize + 1 {
			testbed.Must(t, r.File(evidence(now-Life.Milliseconds()+600_000+int64(i), fmt.Sprint(i), "Ada", "Bob"), home, allowed))
		}
		first, next, err := r.List("")
		testbed.Must(t, err)
		second, last, err := r.List(next)
		testbed.Must(t, err)
		storetest.Reads(t, "the pages", []any{len(first), first[0].Room, len(second), second[0].Room, last == ""}, "[50 50 1 0 true]")
	})
}

func TestAFloodIsRefusedAndLeavesSpaceForOtherAddresses(t *testing.T) {
	s := storetest.Open(t, t.TempDir())
	r, now := open(s), s.Now()
	file := func(room, by string, from netip.Prefix) error {
		return r.File(evidence(now, room, by, "Bob"), from, allowed)
	}
	fill := func(count int, like entry) {
		var lines []store.Line
		for i := range count {
			like.ID = fmt.Sprint(count, "-", i)
			lines = append(lines, store.Line{Index: allIndex, Text: like.String(), Life: Life})
		}
		testbed.Must(t, s.Write(store.Batch{Add: lines}))
	}
	testbed.Must(t, file("A", "Flo", home))
	flood := parseEntry(storetest.Got(s.Lines(allIndex, store.Range{}))[0])
	fill(maxOfPlayer-1, flood)
	storetest.Same(t, "one more of the player's", file("B", "Flo", school), errManyOwn)
	testbed.Must(t, file("B", "Flo's sister", home))
	fill(crowded, flood)
	storetest.Same(t, "one more of the address's", file("C", "Flo's double", home), errFull)
	testbed.Must(t, file("C", "Ada", school))
	fill(maxReports-crowded-1, flood)
	storetest.Same(t, "one more in all", file("D", "Ada", school), errFull)
	storetest.Same(t, "the reports that were taken", len(listed(t, r)), 3)
}

func TestAReportThatACrashCutShortIsListedOnceWhenItIsSentAgain(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, s store.Store) {
		r, tries := open(s), 0
		storetest.CrashAtEachStep(t, s, func(step int, doomed store.Store) error {
			tries++
			err := open(doomed).File(evidence(s.Now()-1, fmt.Sprint(step), "Ada", "Bob"), home, allowed)
			testbed.Must(t, r.File(evidence(s.Now(), fmt.Sprint(step), "Ada", "Bob"), home, allowed))
			storetest.Same(t, "the reports", len(listed(t, r)), tries)
			return err
		})
	})
}

func TestANodeWritesBackALostReportButNotADeletedOne(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, s store.Store) {
		r := open(s)
		for _, room := range []string{"LOST", "UNLISTED", "DELETED"} {
			testbed.Must(t, r.File(evidence(s.Now(), room, "Ada", "Bob"), home, allowed))
		}
		filed := r.recent.asOf(s.Now())
		testbed.Must(t, open(s).Delete(filed[2].Entry.ID))
		lost := store.Document{Key: reportKey(filed[0].Entry.ID), Overwrite: true}
		testbed.Must(t, s.Write(store.Batch{Documents: []store.Document{lost}, Remove: append(filed[0].lines(Life), filed[1].lines(Life)...)}))
		storetest.Same(t, "the reports after the loss", len(listed(t, r)), 0)

		var writing sync.WaitGroup
		writing.Go(func() { r.WriteBack(t.Context()) })
		t.Cleanup(writing.Wait)
		r.recent.doubt <- struct{}{}
		r.recent.doubt <- struct{}{}
		r.recent.doubt <- struct{}{} // which has space only once the first has been dealt with
		rooms := map[string]bool{}
		for _, report := range listed(t, r) {
			rooms[report.Room] = true
		}
		storetest.Reads(t, "the reports", rooms, "map[LOST:true UNLISTED:true]")
	})
}

func TestAnExportHasOnlyThePlayersOwnReportsAndNoLines(t *testing.T) {
	s := storetest.Open(t, t.TempDir())
	r, now := open(s), s.Now()
	var all features.List
	all.Add(r)
	testbed.Must(t, r.File(evidence(now, "ROOM", "Ada", "Bob", "Cy: an aside"), home, allowed))
	for name, want := range map[string]string{
		"Ada": fmt.Sprintf(`[{"at":%d,"room":"ROOM","about":{"id":%q,"name":"Bob"}}]`, now, idOf("Bob")), "Bob": "[]", "Cy": "[]",
	} {
		var file strings.Builder
		var fields map[string]json.RawMessage
		testbed.Must(t, all.Export(t.Context(), idOf(name), &file))
		testbed.Must(t, json.Unmarshal([]byte(file.String()), &fields))
		storetest.Same(t, name+"'s export", string(protocol.Encode(fields["reports_made"])), want)
	}
}

func TestAWitnessForgetsWhoeverItHasNotSeenForLongest(t *testing.T) {
	var w Witness
	for i := range maxPeople + 1 {
		w.meet(person{fmt.Sprint(i), "Someone", 1})
		w.meet(person{"0", "The first", 1})
	}
	storetest.Reads(t, "who is known", []any{len(w.People), w.find("0") >= 0, w.find("1") >= 0}, "[256 true false]")
}
