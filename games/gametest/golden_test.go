package gametest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
)

// relayRecord gives a directory with one record of the game relay.
func relayRecord(t *testing.T) string {
	t.Helper()
	var seed [32]byte
	record := fmt.Sprintf(`{"format": 1, "game": "relay", "rules": 1, "seats": [{}, {}], "salts": ["", ""],
		"commit": "%x", "seed": "%x", "moves": [{"seat": 0, "move": 2}, {"seat": 1, "forfeit": "resigned"}],
		"view": 2, "results": ["won", "lost"], "reason": "resigned"}`, sha256.Sum256(seed[:]), seed)
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "resigned.json"), []byte(record), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

type doubled struct{ relay }

func (d *doubled) View(games.Viewer) any { return 2 * d.count }

func TestGoldenRecordCatchesAChangeOfRules(t *testing.T) {
	err := verifyAll(games.Define(def[doubled]()), relayRecord(t))
	if want := "resigned.json: view is 2, but the replay gives 4"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestGoldenRecordHoldsWhileItsVersionIsKept(t *testing.T) {
	first := games.Define(def[relay]())
	Golden(t, first, relayRecord(t))
	Golden(t, with(def[doubled](), func(d *games.Def[int, any]) {
		d.Version, d.Earlier = 2, []*games.Game{first}
	}), relayRecord(t))
}

func TestGoldenNeedsARecord(t *testing.T) {
	if err := verifyAll(games.Define(def[relay]()), t.TempDir()); err == nil || !strings.Contains(err.Error(), "no records") {
		t.Errorf("got %v", err)
	}
}
