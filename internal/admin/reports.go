package admin

import (
	"strings"

	"github.com/parlor/parlor/internal/reports"
)

// Reports gives a page of the reports, newest first, as [Admin.Rooms] does of rooms.
func (a *Admin) Reports(cursor string) (page []reports.Report, next string, err error) {
	if err := a.cfg.Gate.Enter(); err != nil {
		return nil, "", err
	}
	defer a.cfg.Gate.Leave()
	return a.cfg.Reports.List(cursor)
}

// DeleteReport drops a report.
func (a *Admin) DeleteReport(id string) error {
	id = strings.TrimSpace(id)
	return a.change("deleted a report", func() error { return a.cfg.Reports.Delete(id) }, "report", id)
}
