package gametest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// rareWord shows one of 100 words, of which a test can change one.
type rareWord struct {
	relay
	changed int
}

func (w *rareWord) View(games.Viewer) any { return []any{w.count, w.secret, w.secret == w.changed} }

func wordGame(changed int, change func(*games.Def[int, any])) *games.Game {
	return with(def[relay](), func(d *games.Def[int, any]) {
		d.New = func(_ games.Setup, rng *games.Rand) games.State[int, any] {
			return &rareWord{relay{secret: rng.IntN(100)}, changed}
		}
		change(d)
	})
}

func asIs(*games.Def[int, any]) {}

func summed(t *testing.T, game *games.Game) (file string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), "testdata", "rules.txt")
	wantFailure(t, checkUnchanged(engine.Of(game), file), "now has the sums of version 1; commit it")
	Unchanged(t, game, file)
	return file
}

func TestUnchangedNoticesOtherRules(t *testing.T) {
	file := summed(t, wordGame(-1, asIs))
	for _, game := range []*games.Game{
		wordGame(42, asIs),
		wordGame(-1, func(d *games.Def[int, any]) { d.Computer = func(any, int, []int, *games.Rand) int { return 1 } }),
		wordGame(-1, func(d *games.Def[int, any]) { d.Seats = func(games.Options) []int { return []int{3} } }),
	} {
		wantFailure(t, checkUnchanged(engine.Of(game), file), "version 1 of relay has changed")
	}
	file = summed(t, games.Define(raffleDef("")))
	wantFailure(t, checkUnchanged(engine.Of(games.Define(raffleDef("shows all at the end"))), file), "has changed")
}

func TestUnchangedAllowsANewOptionAndANewVersion(t *testing.T) {
	first := wordGame(-1, asIs)
	file := summed(t, first)
	Unchanged(t, wordGame(-1, func(d *games.Def[int, any]) {
		d.Options = []games.Option{{Name: "fast", Choices: []games.Choice{{Value: false}, {Value: true}}}}
	}), file)

	forgetful := wordGame(42, func(d *games.Def[int, any]) { d.Version = 2 })
	wantFailure(t, checkUnchanged(engine.Of(forgetful), file), "no longer has version 1")
	second := wordGame(42, func(d *games.Def[int, any]) { d.Version, d.Earlier = 2, []*games.Game{first} })
	wantFailure(t, checkUnchanged(engine.Of(second), file), "now has the sums of version 2")
	Unchanged(t, second, file)
}

func TestUnchangedSaysWhatIsWrongWithItsFile(t *testing.T) {
	game := engine.Of(wordGame(-1, asIs))
	wantFailure(t, checkUnchanged(game, t.TempDir()), "is a directory")
	file := filepath.Join(t.TempDir(), "rules.txt")
	if err := os.WriteFile(file, []byte("<<<<<<<\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantFailure(t, checkUnchanged(game, file), "a line that is no sum")
}
