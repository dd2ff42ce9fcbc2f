package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func wantInFile(t *testing.T, file, want string) {
	t.Helper()
	if text, err := os.ReadFile(file); !strings.Contains(string(text), want) {
		t.Errorf("no %q in %s (%v):\n%s", want, file, err, text)
	}
}

func TestNewRefusesOddNamesAndWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"My Game", "my_game", "échecs", ".", "..", "/", "a\x1b[2J", `a"b`, strings.Repeat("a", 41)} {
		wantRun(t, "", []string{"new", name}, 2, "lower-case letters, digits and hyphens")
	}
	for line, says := range map[string]string{
		"new": "new takes the game's name", "new v2": "reserved; try v2-game", "new data": "reserved", "new dice": "has a game with that id",
		"new my game": "new takes the game's name", "new -x": "unknown flag -x",
	} {
		wantRun(t, "", strings.Fields(line), 2, says)
	}
	wantRun(t, "", []string{"new", "pig", "--source", "."}, 1, `"." is not a clone of Parlor (change --source)`)
	wantRun(t, "", []string{"new", "nowhere/pig"}, 1, "nowhere/pig: no such file")
	wantRun(t, "", []string{"new", "--help"}, 0, "--source=DIR")
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("it wrote %v", left)
	}
}

func TestNewOverwritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	wantRun(t, "", []string{"new", "pig/"}, 0, "cd pig\n")
	for _, file := range []string{"pig/rules.go", "notes"} {
		testbed.Must(t, os.WriteFile(file, []byte("mine"), 0o600))
		wantRun(t, "", []string{"new", strings.TrimSuffix(file, "/rules.go")}, 1, "exists already")
		wantInFile(t, file, "mine")
	}
}

func TestNewPrefersTheCloneThatItIsGivenOrIsIn(t *testing.T) {
	clone := filepath.Join(t.TempDir(), "my-game's clone")
	testbed.Must(t, os.MkdirAll(filepath.Join(clone, "docs"), 0o700))
	testbed.Must(t, os.WriteFile(filepath.Join(clone, "go.mod"), []byte("module "+module+"\r\n"), 0o600))
	testbed.Must(t, os.WriteFile(filepath.Join(clone, "go.sum"), nil, 0o600))

	t.Chdir(filepath.Dir(clone))
	wantRun(t, "", []string{"new", "--source", filepath.Base(clone), "2048"}, 0, "cd 2048\n")
	t.Chdir(filepath.Join(clone, "docs"))
	wantRun(t, "", []string{"new", "../../nine-men"}, 0, "./nine-men has")

	wantInFile(t, "../../2048/go.mod", `=> "`+clone+`"`)
	wantInFile(t, "../../nine-men/board.js", `import("`+clone+`/static/board.js")`)
	wantInFile(t, "../../nine-men/rules.go", `"Nine Men"`)
	wantInFile(t, "../../nine-men/.gitignore", "/nine-men\n")
}
