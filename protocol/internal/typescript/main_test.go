package main

import (
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func readProtocol(t *testing.T) *declarations {
	t.Helper()
	declared, err := read(testbed.Path("protocol"))
	testbed.Must(t, err)
	return declared
}

func TestProtocolJSIsUpToDate(t *testing.T) {
	written, err := os.ReadFile(filepath.Join(testbed.Path("protocol"), output))
	testbed.Must(t, err)
	if string(written) != readProtocol(t).javaScript() {
		t.Error("static/protocol.js is out of date; run go generate ./protocol")
	}
}

func TestEachFieldOfRequestIsInSomeRequest(t *testing.T) {
	declared := readProtocol(t)
	for _, f := range declared.fields(declared.structs["Request"].Type) {
		if f.tag.Get("in") == "" && f.name != "id" { // Connection gives the id
			t.Errorf(`the field %s of protocol.Request needs a tag "in"`, f.name)
		}
	}
}

func TestTheRequestsAreThoseThatAreDocumentedAndServed(t *testing.T) {
	kinds := slices.Sorted(maps.Keys(readProtocol(t).requests()))

	manual, err := os.ReadFile(testbed.Path("docs/protocol.md"))
	testbed.Must(t, err)
	_, table, _ := strings.Cut(string(manual), "| type | fields | what it does |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	var documented []string
	for row := range strings.Lines(table) {
		documented = append(documented, regexp.MustCompile(`\w+`).FindAllString(strings.Split(row, "|")[1], -1)...)
	}
	slices.Sort(documented)
	if !slices.Equal(kinds, documented) {
		t.Errorf("the tags of protocol.Request have\n%v, and docs/protocol.md has\n%v", kinds, documented)
	}

	h, err := hub.Open(hub.Config{Games: []*games.Game{dice.Game}, Data: t.TempDir(), Limits: hub.Limits{Rate: -1}})
	testbed.Must(t, err)
	defer h.Close()
	web := httptest.NewServer(h)
	defer web.Close()
	ada := testbed.Site{URL: web.URL}.Hello(t, "Ada")
	unknown := ada.Send("nonsense", nil).Get("message").Str
	for _, kind := range kinds {
		if ada.Send(kind, nil).Get("message").Str == strings.ReplaceAll(unknown, "nonsense", kind) {
			t.Errorf("the server lacks the request %s", kind)
		}
	}
}
