package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/protocol"
)

func TestAPrintedReportMarksTheReportedPlayersLinesAndHasNoEscapes(t *testing.T) {
	ada, double := protocol.Player{ID: "p1", Name: "Ada"}, protocol.Player{ID: "p2", Name: "Ada"}
	var out strings.Builder
	printReport(&out, hub.Report{
		ID: "r1", At: time.Now().UnixMilli(), Room: "K7QW2M", By: ada, About: double, Typed: []string{"nitwit"},
		Lines: []hub.ReportLine{{From: ada, Text: "hello"}, {From: double, Text: "\x1b[2J\nrude"}},
	})
	want := "room K7QW2M\n  about p2 Ada\n  by    p1 Ada\n  typed nitwit\n    Ada: hello\n  > Ada: \ufffd[2J\ufffdrude\n\n"
	if !strings.HasPrefix(out.String(), "Report r1, ") || !strings.HasSuffix(out.String(), want) {
		t.Fatalf("the report reads %q", out.String())
	}
}
