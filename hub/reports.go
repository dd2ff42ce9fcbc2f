package hub

import "github.com/parlor/parlor/internal/reports"

type (
	// Report is one player's complaint about another, with the fields ID, At, Room, By, About, Lines and Typed. At is in Unix
	// milliseconds. By and About have an ID and a Name. Typed has what the reported player typed in their moves.
	Report = reports.Report
	// ReportLine is a line of chat in a [Report], with the fields From, Text and Aside.
	ReportLine = reports.Line
)

// Reports gives a page of the reports, newest first, as [Hub.Rooms] does of rooms. See [Config.ReadsReports].
func (h *Hub) Reports(cursor string) (page []Report, next string, err error) {
	page, next, err = h.parts.admin.Reports(cursor)
	return page, next, withKind(err)
}

// DeleteReport drops the report with this id.
func (h *Hub) DeleteReport(id string) error { return withKind(h.parts.admin.DeleteReport(id)) }
