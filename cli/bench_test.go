package cli

import (
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/hub"
)

// benchOwnHub runs parlor bench against a hub of the test's own.
func benchOwnHub(t *testing.T, limits hub.Limits, flags string) (stdout, stderr string, exitCode int) {
	t.Helper()
	h, err := hub.Open(hub.Config{Games: catalog, Data: t.TempDir(), Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	web := httptest.NewServer(h)
	defer web.Close()
	var out, progress strings.Builder
	exitCode = run(t.Context(), hub.Config{}, strings.Fields("bench --url "+web.Listener.Addr().String()+" "+flags), nil, &out, &progress)
	return out.String(), progress.String(), exitCode
}

func TestBenchShowsProgressAndATable(t *testing.T) {
	stdout, stderr, exitCode := benchOwnHub(t, hub.Limits{}, "--rooms 4 --rate 20 --duration 1500ms")
	table := regexp.MustCompile(`(?s)moves +30 in .*moves a second .*opponent +p50 .* p99 .*errors +0\n$`)
	if exitCode != 0 || !table.MatchString(stdout) || !strings.Contains(stderr, "8 connected") {
		t.Errorf("exit %d\n%s%s", exitCode, stderr, stdout)
	}
}

func TestBenchPrintsNothingButJSON(t *testing.T) {
	stdout, stderr, _ := benchOwnHub(t, hub.Limits{}, "--rooms 2 --spectators 3 --rate 40 --duration 250ms --json")
	if !gjson.Valid(stdout) || gjson.Get(stdout, "[connections,moves,errors]").Raw != "[10,10,0]" {
		t.Fatal(stderr, stdout)
	}
	for _, field := range []string{"moves_per_second", "p50_ms", "p99_ms", "last_spectator.p99_ms"} {
		if gjson.Get(stdout, field).Float() <= 0 {
			t.Errorf("no %s in %s", field, stdout)
		}
	}
}

func TestBenchGivesNoFiguresPastALimit(t *testing.T) {
	stdout, stderr, exitCode := benchOwnHub(t, hub.Limits{Rate: 5}, "--rooms 1 --rate 0 --duration 1m")
	if exitCode != 1 || stdout != "" || !strings.Contains(stderr, "start the server with --rate 0") {
		t.Errorf("exit %d\n%s%s", exitCode, stderr, stdout)
	}
}

func TestBenchNamesTheFlagThatIsWrong(t *testing.T) {
	for _, flags := range []string{
		"--url=", "--url=redis://", "--rooms=0", "--rooms=9223372036854775807", "--spectators=-1", "--rate=-1", "--rate=NaN", "--duration=0s",
	} {
		flag, _, _ := strings.Cut(flags, "=")
		if _, stderr, exitCode := benchOwnHub(t, hub.Limits{}, flags); exitCode != 2 || !strings.Contains(stderr, flag) {
			t.Errorf("%s: exit %d, %s", flags, exitCode, stderr)
		}
	}
}

func TestBenchAndTheServerEachHaveTheirOwnRate(t *testing.T) {
	t.Setenv("PARLOR_BENCH_RATE", "40")
	if s := parsed(t, hub.Config{}, ""); s.hub.Limits.Rate != hub.DefaultLimits().Rate || slices.Contains(s.unknownVariables, "PARLOR_BENCH_RATE") {
		t.Errorf("the server's rate is %d, and it warns of %v", s.hub.Limits.Rate, s.unknownVariables)
	}
	t.Setenv("PARLOR_RATE", "0")
	stdout, stderr, _ := benchOwnHub(t, hub.Limits{}, "--rooms 2 --duration 250ms --json")
	if gjson.Get(stdout, "moves").Int() != 10 {
		t.Error(stderr, stdout)
	}
}
