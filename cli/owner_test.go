//go:build unix

package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

var ownersLink = regexp.MustCompile(`(http://\S+)/admin#token=(\w+)\s`)

// terminal is a real pseudo-terminal.
type terminal struct {
	device *os.File
	lines  chan string
}

func openTerminal(t *testing.T) terminal {
	t.Helper()
	screen, device, err := pty.Open()
	testbed.Must(t, err)
	t.Cleanup(func() { device.Close() })
	lines := make(chan string, 1000)
	go func() {
		defer screen.Close()
		defer close(lines)
		for scanner := bufio.NewScanner(screen); scanner.Scan(); {
			lines <- scanner.Text() + "\n"
		}
	}()
	return terminal{device, lines}
}

// readUntil gives what is shown up to the line that has words.
func (term terminal) readUntil(t *testing.T, words string) (shown string) {
	t.Helper()
	testbed.Eventually(t, words, func() bool {
		for len(term.lines) > 0 && !strings.Contains(shown, words) {
			shown += <-term.lines
		}
		return strings.Contains(shown, words)
	})
	return shown
}

// owner gives the site as the printed link opens it, and the token.
func (term terminal) owner(t *testing.T) (testbed.Site, string) {
	t.Helper()
	link := ownersLink.FindStringSubmatch(term.readUntil(t, "#token="))
	return testbed.Site{URL: link[1]}.With("Authorization", "Bearer "+link[2]), link[2]
}

// serveTo starts a server, and gives it with the function that stops it.
func serveTo(t *testing.T, stdout, stderr io.Writer, flags ...string) (site testbed.Site, stop func()) {
	t.Helper()
	addr, stopped := testbed.FreeAddr(t), make(chan struct{})
	cfg := hub.Config{Games: catalog, Data: t.TempDir()}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer close(stopped)
		run(ctx, cfg, append([]string{"--addr", addr, "--redis="}, flags...), nil, stdout, stderr)
	}()
	stop = func() {
		cancel()
		<-stopped
	}
	t.Cleanup(stop)
	site = testbed.Site{URL: "http://" + addr}
	testbed.Eventually(t, "it to start", func() bool { return site.Status("/readyz") == http.StatusOK })
	return site, stop
}

func createLog(t *testing.T) *os.File {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	testbed.Must(t, err)
	t.Cleanup(func() { log.Close() })
	return log
}

func wantStatus(t *testing.T, site testbed.Site, path string, want int) {
	t.Helper()
	if got := site.Status(path); got != want {
		t.Errorf("%s answers %d, want %d", path, got, want)
	}
}

func wantNotInFile(t *testing.T, file *os.File, secret string) {
	t.Helper()
	content, err := os.ReadFile(file.Name())
	testbed.Must(t, err)
	if strings.Contains(string(content), secret) {
		t.Errorf("%s is in\n%s", secret, content)
	}
}

func TestATerminalShowsAnOwnersLinkThatLastsOneRun(t *testing.T) {
	term, data := openTerminal(t), t.TempDir()
	site, stop := serveTo(t, term.device, term.device, "--data", data)
	owner, token := term.owner(t)
	wantStatus(t, owner, "/admin/rooms", http.StatusOK)
	wantStatus(t, site, "/admin/rooms", http.StatusUnauthorized)
	stop()

	site, _ = serveTo(t, term.device, term.device, "--data", data, "--dev")
	owner, _ = term.owner(t)
	wantStatus(t, owner, "/admin/rooms", http.StatusOK)
	wantStatus(t, site.With("Authorization", "Bearer "+token), "/admin/rooms", http.StatusUnauthorized)
}

func TestTheOwnersLinkGoesOnlyToTheTerminal(t *testing.T) {
	term, log := openTerminal(t), createLog(t)
	for _, streams := range [][2]*os.File{{term.device, log}, {log, term.device}} {
		_, stop := serveTo(t, streams[0], streams[1])
		owner, token := term.owner(t)
		wantStatus(t, owner, "/admin/rooms", http.StatusOK)
		stop()
		wantNotInFile(t, log, token)
	}
}

func TestWithNoTerminalThereIsNoToken(t *testing.T) {
	log := createLog(t)
	site, stop := serveTo(t, log, log)
	wantStatus(t, site, "/admin/rooms", http.StatusNotFound)
	stop()
	wantNotInFile(t, log, "token=")
}

func TestAGivenTokenIsNeitherReplacedNorShown(t *testing.T) {
	const token = "hunter2-hunter2-hunter2"
	for given, status := range map[string]int{token: http.StatusOK, "": http.StatusNotFound} {
		term := openTerminal(t)
		site, stop := serveTo(t, term.device, term.device, "--admin-token="+given)
		wantStatus(t, site.With("Authorization", "Bearer "+token), "/admin/rooms", status)
		stop()
		if shown := term.readUntil(t, "stopping"); strings.Contains(shown, "token=") || strings.Contains(shown, token) {
			t.Errorf("the terminal shows\n%s", shown)
		}
	}
}

func TestATerminalsTokenIsEnoughForNoGuests(t *testing.T) {
	term := openTerminal(t)
	site, _ := serveTo(t, term.device, term.device, "--no-guests")
	site.Dial(t).Send("hello", testbed.Fields{"name": "Eve"}).WantError("bad_auth")
}

func TestMembersOnlyHoldsAtALaterStartWithNoToken(t *testing.T) {
	term, data := openTerminal(t), t.TempDir()
	_, stop := serveTo(t, term.device, term.device, "--data", data)
	owner, _ := term.owner(t)
	_, err := owner.Send(http.MethodPatch, "/admin/settings", `{"members_only": true}`)
	testbed.Must(t, err)
	added, err := owner.Send(http.MethodPost, "/admin/members", `{"names": ["Ada"]}`)
	testbed.Must(t, err)
	stop()

	site, _ := serveTo(t, io.Discard, io.Discard, "--data", data)
	site.Dial(t).Send("hello", testbed.Fields{"name": "Eve"}).WantError("bad_auth")
	site.Dial(t).Greet(testbed.Fields{"auth": gjson.Get(added.Body, "members.0.key").Str})
}
