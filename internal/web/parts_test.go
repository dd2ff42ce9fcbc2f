package web

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/shell"
)

// forEveryPart has the sheets whose classes any part of the page may use.
var forEveryPart = []string{"css/components.css", "css/frame.css", "css/invite.css", "css/marquee.css", "css/parts.css", "css/trouble.css"}

// A replay is laid out as a room.
var inRooms = []string{"room/", "challenge/room.js", "parts/", "archive/replay.js"}

// owners gives, for each other sheet, the starts of the paths of the scripts that draw its part.
var owners = map[string][]string{
	"css/archive.css":     {"archive/"},
	"css/chat.css":        inRooms,
	"css/fairness.css":    inRooms,
	"css/host.css":        inRooms,
	"css/how-to-play.css": {"room/how-to-play.js"},
	"css/lobby.css":       {"lobby/"},
	"css/match.css":       inRooms,
	"css/player.css":      {"account/", "archive/", "push/", "room/ratings.js"},
	"css/room.css":        inRooms,
	"css/screen.css":      inRooms,
}

var (
	classAttribute = regexp.MustCompile(`class=("(\$\{[^}]*\}|[^"])*"|\$\{[^}]*\})`)
	classWord      = regexp.MustCompile(`[a-z][\w-]*`)
	classOrID      = regexp.MustCompile(`[.#][a-z][\w-]*|\[data-board\]`)
	negation       = regexp.MustCompile(`:not\([^)]*\)`)
	keyframesName  = regexp.MustCompile(`@keyframes ([\w-]+)`)
)

// Boards are kept apart by confine. The page's own parts share components, so each of their selectors must hang from a class of its own part.
func TestNoSelectorStraysFromItsPart(t *testing.T) {
	writers := map[string][]string{} // the scripts that give an element each class
	for name, script := range shellFiles(t, "*/*.js") {
		for _, attribute := range classAttribute.FindAllStringSubmatch(script, -1) {
			for _, class := range classWord.FindAllString(attribute[1], -1) {
				writers["."+class] = append(writers["."+class], name)
			}
		}
	}
	for name, sheet := range shellFiles(t, "*/*.css") {
		own := owners[name]
		if path.Dir(name) != "css" {
			own = []string{path.Dir(name) + "/"}
		}
		isForeign := func(script string) bool {
			return !slices.ContainsFunc(own, func(start string) bool { return strings.HasPrefix(script, start) })
		}
		anchors := func(class string) bool {
			return slices.Contains(forEveryPart, name) || own != nil && !slices.ContainsFunc(writers[class], isForeign)
		}
		for _, selector := range selectorsOf(sheet) {
			classes := classOrID.FindAllString(negation.ReplaceAllString(selector, ""), -1)
			if "static/"+name != sharedSheet && !slices.ContainsFunc(classes, anchors) {
				t.Errorf("in %s, %s has no class that only its own part uses, which is %v", name, selector, own)
			}
		}
	}
}

// A board's keyframes would take the place of the page's of the same name.
func TestThePagesKeyframesHaveNamesThatNoBoardUses(t *testing.T) {
	seen := map[string]bool{}
	for name, sheet := range shellFiles(t, "*/*.css") {
		for _, found := range keyframesName.FindAllStringSubmatch(sheet, -1) {
			if !strings.HasPrefix(found[1], "parlor-") || seen[found[1]] {
				t.Errorf("in %s, the keyframes %s need a name of their own that starts with parlor-", name, found[1])
			}
			seen[found[1]] = true
		}
	}
}

// shellFiles gives the text of each file of the page that matches a pattern, by its path.
func shellFiles(t *testing.T, pattern string) map[string]string {
	t.Helper()
	names, _ := fs.Glob(shell.Files, pattern)
	if len(names) == 0 {
		t.Fatalf("no file is %s", pattern)
	}
	files := map[string]string{}
	for _, name := range names {
		data, err := fs.ReadFile(shell.Files, name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(data)
	}
	return files
}
