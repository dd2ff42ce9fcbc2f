package main

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

// TestMain is the site itself when a test starts this binary again, so that the test can kill it.
func TestMain(m *testing.M) {
	if os.Getenv("BE_THE_CLUB") != "" {
		main()
		return
	}
	m.Run()
}

type site struct {
	*testbed.Process
	t         *testing.T
	addr, dir string
}

func startSite(t *testing.T) *site {
	s := &site{t: t, addr: testbed.FreeAddr(t), dir: t.TempDir()}
	s.start()
	return s
}

func (s *site) start() {
	s.Process = testbed.Start(s.t, "BE_THE_CLUB=1", os.Args[0], "-addr", s.addr, "-data", s.dir)
	testbed.Eventually(s.t, "the site to start", func() bool { return s.parlor().Status("/readyz") == http.StatusOK })
}

func (s *site) parlor() testbed.Site { return testbed.Site{URL: "http://" + s.addr + "/play"} }

// browser keeps cookies, and follows no redirect.
type browser struct {
	*site
	client http.Client
}

func (s *site) browser() *browser {
	jar, _ := cookiejar.New(nil)
	return &browser{s, http.Client{
		Jar: jar, Transport: &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// send gives where the site sends the browser, or else its page.
func (b *browser) send(method, path, form string) string {
	request, _ := http.NewRequest(method, "http://"+b.addr+path, strings.NewReader(form))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := b.client.Do(request)
	testbed.Must(b.t, err)
	defer response.Body.Close()
	if next := response.Header.Get("Location"); next != "" {
		return next
	}
	page, _ := io.ReadAll(response.Body)
	return string(page)
}

// sit does what Parlor's page does with a room's link.
func (s *site) sit(link string) *testbed.Client {
	room, auth, _ := strings.Cut(strings.TrimPrefix(link, "/play/r/"), "#auth=")
	player := s.parlor().Dial(s.t).Greet(testbed.Fields{"auth": auth})
	player.Join(room).WantOK()
	return player
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestAChallengeIsPlayedAndRecordedThroughRestarts(t *testing.T) {
	s := startSite(t)
	ada, lin := s.browser(), s.browser()
	ada.send("POST", "/login", "name=Ada&password=a-password")
	lin.send("POST", "/login", "name=Lin&password=a-password")
	board, _, _ := strings.Cut(ada.send("POST", "/challenge", "member=lin&form=1"), "#")
	sit := func(b *browser) *testbed.Client { return s.sit(b.send("GET", "/login?return_to="+board, "")) }
	white, black := sit(lin), sit(ada)
	testbed.StartMatch(white, black)
	white.Move(0, "f2f3").WantOK()
	black.Move(0, "e7e5").WantOK()

	s.Kill()
	s.start()
	white, black = sit(lin), s.sit(ada.send("POST", "/challenge", "member=lin&form=1"))
	white.Move(1, "g2g4").WantOK()
	obstacle := filepath.Join(s.dir, "book.json.new")
	testbed.Must(t, os.Mkdir(obstacle, 0o700))
	black.Move(1, "d8h4").WantOK()
	testbed.Eventually(t, "the club to fail to write its book", func() bool { return strings.Contains(s.Output(), "cannot record") })

	s.Kill()
	testbed.Must(t, os.Remove(obstacle))
	s.start()
	testbed.Eventually(t, "the result", func() bool { return strings.Contains(lin.send("GET", "/", ""), "0–1") })
	want(t, "the number of matches", strings.Count(ada.send("GET", "/", ""), "Lin against Ada"), 1)
	want(t, "the exit code", s.Stop(), 0)
}

func TestOnlyAMemberGetsATokenAndOnlyForThisSite(t *testing.T) {
	s := startSite(t)
	ada, stranger := s.browser(), s.browser()
	ada.send("POST", "/login", "name=Ada&password=a-password")
	want(t, "a wrong password's refusal", strings.Contains(stranger.send("POST", "/login", "name=ada&password=a-wrong-one"), "another password"), true)
	want(t, "where a stranger's challenge leads", stranger.send("POST", "/challenge", "member=ada"), "/login")
	s.parlor().Dial(t).Send("hello", testbed.Fields{"name": "Ada"}).WantError("bad_auth")
	for from, to := range map[string]string{"https://example.com/play/r/K7QW2M": "/play/r/K7QW2M", "//example.com/": "/", "/play/../\\example.com": "/"} {
		page, _, _ := strings.Cut(ada.send("GET", "/login?return_to="+url.QueryEscape(from), ""), "#")
		want(t, "where "+from+" leads", page, to)
	}
}
