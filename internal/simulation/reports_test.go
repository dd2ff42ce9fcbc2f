package simulation

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

const reportLife = 30 * day

// report is one that was granted, and that the owner has not asked to delete.
type report struct {
	room  string
	about *person
	at    time.Time
}

func reportSomeone(w *world, r *room) {
	by, about := w.someone(), somePlayer(w, r)
	if about.sit(r) {
		about.send(request{Type: "chat", Text: "I am rude"})
	}
	if !by.visit("watch", r).ok() {
		return
	}
	by.send(request{Type: "chat", Text: "Stop that"})
	if by.ask(request{Type: "report", Player: about.id}).ok() {
		w.reports = append(w.reports, report{r.code, about, time.Now()})
	}
}

func deleteReport(w *world) {
	newest := w.call(http.MethodGet, "/admin/reports", adminToken, "").Get("reports.0")
	if newest.Exists() {
		w.reports = slices.DeleteFunc(w.reports, func(r report) bool { return r.room == newest.Get("room").Str })
		w.call(http.MethodDelete, "/admin/reports/"+newest.Get("id").Str, adminToken, "")
	}
}

// reportsStay also has every report checked for erased names, as all replies are.
func reportsStay(w *world) error {
	var all []gjson.Result
	for cursor, more := "", true; more; more = cursor != "" {
		page := w.callNode(w.someNode(), http.MethodGet, "/admin/reports?cursor="+cursor, adminToken, "")
		all, cursor = append(all, page.Get("reports").Array()...), page.Get("next").Str
	}
	for _, held := range all {
		if time.Since(time.UnixMilli(held.Get("at").Int())) > reportLife+time.Minute {
			fail("nothing outlives its life: the report %s is listed", held.Raw)
		}
	}
	for _, r := range w.reports {
		isIt := func(held gjson.Result) bool {
			return held.Get("room").Str == r.room && held.Get("about.id").Str == r.about.id
		}
		if time.Since(r.at) < reportLife-16*day && !slices.ContainsFunc(all, isIt) { // it may have repeated one as old as its room
			return fmt.Errorf("the report about %s in %s is not among %v", r.about.label, r.room, all)
		}
	}
	return nil
}
