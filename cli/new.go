package cli

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

const module = "github.com/parlor/parlor"

// starter is a game that builds and is tested where it lies, under the name my-game.
//
//go:embed starter/.gitignore starter/*.go starter/board.* starter/lang
var starter embed.FS

const nextSteps = `Wrote a small dice game to make your own: the rules are in rules.go, the board in board.js, and its translations in lang. Next:

  cd %s
  go test ./...
  go run . --dev  # play every seat, with a page that reloads as you edit the board
  go build        # ./%s has every command and flag of parlor

The guide is %s
`

var (
	gameName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,39}$`)
	// Go gives these a meaning or refuses them in a module's path, and the binary cannot share a name with data/.
	reservedName = regexp.MustCompile(`^(v\d+|vendor|internal|testdata|con|prn|aux|nul|com\d|lpt\d|data)$`)
	plainPath    = regexp.MustCompile(`^[\w./-]+$`)
	moduleLine   = regexp.MustCompile(`(?m)^module ` + regexp.QuoteMeta(module) + `\s*$`)
)

type newCommand struct {
	Name   string `arg:"" help:"the game's name, such as my-game"`
	Source text   `placeholder:"DIR" help:"your clone of Parlor (default the one you are in, or that this program was built from)"`
}

func (c *newCommand) Run(in *invocation) error {
	dir := filepath.Clean(strings.TrimSpace(c.Name))
	name := filepath.Base(dir)
	if err := checkName(name, in.cfg.Games); err != nil {
		return fmt.Errorf("%q cannot name a game: %w; %w", name, err, errUsage)
	}
	clone, err := findClone(string(c.Source))
	if err != nil {
		return err
	}
	files, err := starterFiles(name, clone)
	if err != nil {
		return err
	}
	if err := writeFolder(dir, files); err != nil {
		return err
	}
	if !plainPath.MatchString(dir) {
		dir = "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	}
	fmt.Fprintf(in.stdout, nextSteps, dir, name, filepath.Join(clone, "docs", "writing-a-game.md"))
	return nil
}

func checkName(name string, catalog []*games.Game) error {
	switch {
	case !gameName.MatchString(name):
		return errors.New("write up to 40 lower-case letters, digits and hyphens, like my-game")
	case reservedName.MatchString(name):
		return fmt.Errorf("that word is reserved; try %s-game", name)
	case slices.ContainsFunc(catalog, func(game *games.Game) bool { return engine.Of(game).Info().ID == name }):
		return fmt.Errorf("%s has a game with that id; try my-%s", program, name)
	}
	return nil
}

// findClone gives Parlor's source, which the go command cannot download.
func findClone(given string) (string, error) {
	starts := []string{given}
	if _, file, _, _ := runtime.Caller(0); given == "" && filepath.IsAbs(file) { // it is not, after -trimpath
		starts = append(starts, file)
	}
	for _, start := range starts {
		dir, _ := filepath.Abs(start)
		for below := ""; dir != below; below, dir = dir, filepath.Dir(dir) {
			if text, _ := os.ReadFile(filepath.Join(dir, "go.mod")); moduleLine.Match(text) {
				return dir, nil
			}
		}
	}
	if given != "" {
		return "", blame(fmt.Errorf("%q is not a clone of Parlor", given), "--source")
	}
	return "", errors.New("a game is built against a clone of Parlor; run this in one, or name it with --source DIR")
}

// starterFiles starts from the clone's go.mod and go.sum, so the game builds at once, with the versions that Parlor is tested with.
func starterFiles(name, clone string) (map[string]string, error) {
	goMod, errMod := os.ReadFile(filepath.Join(clone, "go.mod"))
	goSum, errSum := os.ReadFile(filepath.Join(clone, "go.sum"))
	files := map[string]string{
		"go.sum": string(goSum),
		"go.mod": moduleLine.ReplaceAllLiteralString(string(goMod), "module example.com/"+name+"\n") + fmt.Sprintf(`
require %[1]s v0.0.0

// Parlor comes from this clone. After updating the clone, run go mod tidy.
replace %[1]s => %[2]q
`, module, clone),
	}
	rename := strings.NewReplacer(
		"my-game", name,
		"My Game", cases.Title(language.English).String(strings.Join(strings.Fields(strings.ReplaceAll(name, "-", " ")), " ")),
		`"../../static/board.js"`, strconv.Quote(path.Join(filepath.ToSlash(clone), "static/board.js")),
	)
	errWalk := fs.WalkDir(starter, "starter", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := starter.ReadFile(name)
		files[strings.TrimPrefix(name, "starter/")] = rename.Replace(string(text))
		return err
	})
	return files, errors.Join(errMod, errSum, errWalk)
}

// writeFolder makes a new folder with all of the files, or leaves nothing.
func writeFolder(dir string, files map[string]string) error {
	if err := os.Mkdir(dir, 0o777); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%q exists already, and is left as it is; choose another name", dir)
	} else if err != nil {
		return err
	}
	for name, text := range files {
		file := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(file), 0o777)
		if err == nil {
			err = os.WriteFile(file, []byte(text), 0o666)
		}
		if err != nil {
			return errors.Join(err, os.RemoveAll(dir))
		}
	}
	return nil
}
