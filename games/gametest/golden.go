package gametest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
)

// Golden verifies each .json file in a directory, which must have at least one.
// They are records of the game's matches, as a server gives them. One that no
// longer holds means that the rules have changed: see Version and Earlier in [games.Def].
func Golden(t *testing.T, game *games.Game, dir string) {
	t.Helper()
	if err := verifyAll(game, dir); err != nil {
		t.Error(err)
	}
}

func verifyAll(game *games.Game, dir string) (failures error) {
	folder := os.DirFS(dir)
	names, _ := fs.Glob(folder, "*.json") // only a malformed pattern fails
	if len(names) == 0 {
		return fmt.Errorf("%s has no records; save some there from /api/matches/{match}, as .json files", dir)
	}
	for _, name := range names {
		data, err := fs.ReadFile(folder, name)
		if err == nil {
			_, err = record.Verify(data, []*games.Game{game})
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", filepath.Join(dir, name), err))
		}
	}
	return failures
}
