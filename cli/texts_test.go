package cli

import (
	"bytes"
	"os"
	"testing"
	"testing/fstest"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestThePrintedTextsAreAFileThatAPageFolderTakes(t *testing.T) {
	cfg := hub.Config{Games: []*games.Game{chess.Game}, Data: t.TempDir(), Page: t.TempDir(), Language: "fr"}
	var printed bytes.Buffer
	code := run(t.Context(), cfg, []string{"texts"}, nil, &printed, &printed)
	for _, line := range []string{`"Language": "Language"`, `"Chess": "Chess"`} {
		if code != 0 || !bytes.Contains(printed.Bytes(), []byte(line)) {
			t.Fatalf("the command exits with %d, and lacks %s", code, line)
		}
	}
	testbed.Must(t, os.CopyFS(cfg.Page, fstest.MapFS{"lang/fr.json": {Data: printed.Bytes()}}))
	h, err := hub.Open(cfg)
	testbed.Must(t, err)
	testbed.Must(t, h.Close())
}
