package cli

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/parlor/parlor/hub"
)

type reportsCommand struct{}

func (reportsCommand) Run(admin *adminCommand, in *invocation) error {
	for cursor, more := "", true; more; more = cursor != "" {
		var page struct {
			Reports []hub.Report
			Next    string
		}
		if err := admin.api().call(in.ctx, http.MethodGet, "reports?cursor="+url.QueryEscape(cursor), nil, &page); err != nil {
			return err
		}
		if cursor == "" && len(page.Reports) == 0 {
			fmt.Fprintln(in.stdout, "There are no reports.")
		}
		for _, report := range page.Reports {
			printReport(in.stdout, report)
		}
		cursor = page.Next
	}
	return nil
}

func printReport(out io.Writer, report hub.Report) {
	say := func(format string, args ...any) { fmt.Fprintln(out, printable(fmt.Sprintf(format, args...))) }
	say("Report %s, %s, room %s", report.ID, time.UnixMilli(report.At).Format("2006-01-02 15:04 MST"), report.Room)
	say("  about %s %s", report.About.ID, report.About.Name)
	say("  by    %s %s", report.By.ID, report.By.Name)
	for _, text := range report.Typed {
		say("  typed %s", text)
	}
	for _, line := range report.Lines {
		mark := " " // since two speakers can have one name
		if line.From.ID == report.About.ID {
			mark = ">"
		}
		say("  %s %s: %s", mark, line.From.Name, line.Text)
	}
	say("")
}

type dismissCommand struct {
	ID string `arg:"" help:"a report's id"`
}

func (c *dismissCommand) Run(admin *adminCommand, in *invocation) error {
	return admin.change(in, http.MethodDelete, "reports/", c.ID, "Deleted report %s.")
}
