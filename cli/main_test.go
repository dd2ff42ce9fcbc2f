package cli

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

var catalog = []*games.Game{dice.Game, rps.Game}

// wantRun runs a command line, and checks its exit code and a part of its output.
func wantRun(t *testing.T, stdin string, args []string, exitCode int, says string) {
	t.Helper()
	var output strings.Builder
	if got := run(t.Context(), hub.Config{Games: catalog}, args, strings.NewReader(stdin), &output, &output); got != exitCode || !strings.Contains(output.String(), says) {
		t.Errorf("parlor %q exits %d, want %d and %q:\n%s", args, got, exitCode, says, &output)
	}
}

func TestTheCommandLineSaysWhatToWrite(t *testing.T) {
	for line, want := range map[string]struct {
		exitCode int
		says     string
	}{
		"--help":                        {0, "  --max-conns-per-ip=N"},
		"help verify":                   {0, "Exits 0 if the record holds"},
		"--version":                     {0, "built with go"},
		"admin":                         {0, "pardon"},
		"admin --url x":                 {2, "the commands of admin are"},
		"admin --hours 2":               {2, "the commands of admin are"},
		"--data":                        {2, "--data: it has no value"},
		"copy --redis-may-forget":       {2, "copy needs --data"},
		"play":                          {2, `no command "play"`},
		"serve 8080":                    {2, "takes only flags"},
		"--port 8080":                   {2, "unknown flag --port"},
		"--addr localhost":              {2, "--addr: write a port like 8080"},
		"--rate fast":                   {2, "--rate: write a whole number"},
		"--chat some":                   {2, "--chat: write on, phrases or off"},
		"--people-per-address -1":       {2, "--people-per-address: write a whole number"},
		"--keep 30":                     {2, "--keep: write a length of time like 90d"},
		"--addr 127.0.0.1:0 --origin /": {1, "like https://example.com, or * for all (change --origin)"},
		"--redis-ca main.go":            {1, "no PEM certificate (change --redis-ca)"},
		"--redis-key main.go":           {1, "a key needs its certificate (change --redis-cert or --redis-key)"},
		"--redis-cert main.go":          {1, "PEM data in certificate input (change --redis-cert or --redis-key)"},
		"--redis-cert main.go --redis-key nowhere.pem": {1, "open nowhere.pem"},
		"verify": {2, "one file or URL"},
	} {
		wantRun(t, "", strings.Fields(line), want.exitCode, want.says)
	}
}

func TestFlagsComeBeforeVariables(t *testing.T) {
	for name, value := range map[string]string{
		"PORT": "3000", "REDIS_URL": "redis://platform", "PARLOR_ORIGIN": "a.example, b.example", "PARLOR_RATE": "5", "PARLOR_KEEP": "1.5d",
		"PARLOR_ADDR": "", "PARLOR_REDIS": "",
	} {
		t.Setenv(name, value)
	}
	for line, want := range map[string]string{
		"": `3000 "redis://platform" [a.example b.example] 5 36h0m0s`,
		"--addr http://localhost:81/ --data here --origin c --origin d --rate 0": `localhost:81 "" [c d] -1 36h0m0s`,
	} {
		s, err := parseServe(hub.Config{}, strings.Fields(line), io.Discard)
		testbed.Must(t, err)
		if got := fmt.Sprintf("%s %q %v %d %v", s.addr, s.hub.Redis, s.hub.Origins, s.hub.Limits.Rate, s.hub.Keep); got != want {
			t.Errorf("%q gives %s, want %s", line, got, want)
		}
	}
	t.Setenv("PARLOR_MAX_CONNS", "many")
	wantRun(t, "", nil, 2, `"many" for PARLOR_MAX_CONNS`)
}

func TestTheLimitOnAnAddressesConnectionsIsLeftToTheHubUnlessGiven(t *testing.T) {
	for line, want := range map[string]string{
		"":                                  " 300 0", // chat is left to the owner's page
		"--chat Off --people-per-address 0": "off -1 0",
		"--chat phrases --max-conns-per-ip 7 --people-per-address 9": "phrases 9 7",
	} {
		s, err := parseServe(hub.Config{}, strings.Fields(line), io.Discard)
		testbed.Must(t, err)
		if got := fmt.Sprint(s.hub.Chat, " ", s.hub.Limits.PeoplePerAddress, s.hub.Limits.ConnsPerIP); got != want {
			t.Errorf("%q gives %s, want %s", line, got, want)
		}
	}
}

func TestAnIdleConnectionOutlastsABalancers(t *testing.T) {
	s, err := listen("127.0.0.1:0", zerolog.Nop())
	testbed.Must(t, err)
	defer s.close()
	if s.http.IdleTimeout <= time.Minute {
		t.Errorf("it is closed after %v", s.http.IdleTimeout)
	}
}

func TestVerifyReadsARecordFromAnywhereInAnyForm(t *testing.T) {
	golden, _ := filepath.Glob(testbed.Path("games/dice/testdata/*.json"))
	data, err := os.ReadFile(golden[0])
	testbed.Must(t, err)
	record := string(data)
	var little, big []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(record, "\n", "\r\n"))) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	for _, saved := range []string{record, "\ufeff" + record, string(little), string(big), string(little[2:]), string(big[2:])} {
		wantRun(t, saved, []string{"verify", "-"}, 0, "The record holds")
	}
	wantRun(t, strings.Replace(record, `"roll"`, `"cheat"`, 1), []string{"verify", "-"}, 1, "moves[0]")
	wantRun(t, record+strings.Repeat(" ", 16<<20), []string{"verify", "-"}, 2, "over 16 MiB")

	mux := http.NewServeMux()
	mux.HandleFunc("/m/api/matches/abc", func(w http.ResponseWriter, _ *http.Request) { w.Write(data) })
	server := httptest.NewServer(mux)
	defer server.Close()
	for _, source := range []string{golden[0], server.URL + "/m/api/matches/abc", server.URL + "/m/m/abc?step=3"} {
		wantRun(t, "", []string{"verify", source}, 0, "The record holds")
	}
	wantRun(t, "", []string{"verify", server.URL + "/m/other"}, 2, "404 Not Found")
	wantRun(t, "", []string{"verify", "example.com/m/abc"}, 2, "a link starts with http")
}
