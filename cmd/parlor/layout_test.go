package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

const module = "github.com/parlor/parlor/"

// mayImport has, for each package, those of ours that its files other than tests may import.
// Any other package is a game, and may import only games.
var mayImport = map[string]string{
	"cli/starter":                 "cli|games|hub",
	"cmd/parlor":                  "cli|games.*|hub",
	"examples/site":               "games.*|hub",
	"cli":                         "client|games|hub|protocol|internal/(engine|bench|logs|protocol|store.*|timing)",
	"hub":                         "games|rooms|internal/(engine|record|admin|api|auth|bans|catalog|documents|gate|limits|lobby|logs|matchmaking|metrics|places|players|protocol|refusals|router|session|store.*|tournaments|web|webhooks)",
	"internal/session":            "rooms|internal/(engine|record|auth|bans|catalog|crew|gate|limits|lobby|logs|matchmaking|places|players|protocol|refusals|router|socket|store|tournaments)",
	"internal/api":                "rooms|internal/(engine|record|auth|catalog|fresh|limits|lobby|players|protocol|refusals|replays|router|store|tournaments|web)",
	"internal/admin":              "rooms|internal/(auth|bans|catalog|gate|limits|logs|players|protocol|rollcall|router|store)",
	"internal/router":             "internal/(auth|gate|limits|protocol|refusals)",
	"internal/auth":               "internal/(jwts|limits|logs|protocol|timing)",
	"internal/limits":             "internal/(logs|protocol|refusals)",
	"internal/lobby":              "internal/(protocol|store)",
	"internal/refusals":           "internal/(logs|protocol)",
	"internal/gate":               "internal/protocol",
	"internal/catalog":            "games|internal/(engine|protocol)",
	"internal/metrics":            "games|internal/(engine|protocol)",
	"rooms":                       "games|internal/(crew|engine|record|table|fresh|journal|logs|places|protocol|store|thinkers|timing)",
	"games":                       "internal/gamebase",
	"static":                      "internal/shell",
	"internal/engine":             "games|internal/gamebase",
	"internal/record":             "games|internal/(engine|protocol)",
	"internal/table":              "games|internal/(engine|gamebase|record|places|protocol|thinkers|timing)",
	"games/gametest":              "games|internal/(engine|record|thinkers)",
	"internal/replays":            "games|internal/record",
	"internal/thinkers":           "internal/timing",
	"games/chess":                 "games|games/chess/.*",
	"games/chess/internal/engine": "games/chess/internal/rules",
	"internal/journal":            "internal/(logs|protocol|store|timing)",
	"internal/matchmaking":        "games|rooms|internal/(logs|protocol|store|timing)",
	"internal/players":            "internal/(documents|protocol|ratings|store|timing)",
	"internal/documents":          "internal/store",
	"internal/tournaments":        "internal/(documents|journal|protocol|store|tournaments/formats)",
	"internal/protocol":           "protocol",
	"internal/jwts":               "internal/protocol",
	"internal/webhooks":           "internal/(protocol|store)",
	"internal/bans":               "internal/(protocol|store)",
	"internal/rollcall":           "internal/(protocol|store)",
	"internal/places":             "internal/protocol",
	"internal/web":                "games|static|internal/(engine|protocol|shell)",
	"internal/socket":             "internal/(protocol|timing)",
	"internal/testbed/crowd":      "client|protocol|internal/(bench|testbed)",
	"internal/bench":              "client|protocol|internal/dial",
	"client":                      "protocol|internal/dial",
	"examples/(uci-)?bot":         "client|protocol",
	"internal/store/.*":           "internal/(crew|logs|store|timing)",
	"internal/store":              "internal/timing",
	"internal/testbed":            "internal/timing",

	"protocol|internal/(crew|dial|fresh|gamebase|logs|ratings|shell|timing|tournaments/formats)": "",
}

func TestPackagesImportOnlyWhatTheyMay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	testbed.Must(t, err)
	matches := func(pattern, path string) bool {
		return regexp.MustCompile("^" + module + "(" + pattern + ")$").MatchString(path)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		allowed := "games"
		for packages, imports := range mayImport {
			if matches(packages, paths[0]) {
				allowed = imports
			}
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && !matches(allowed, imported) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
