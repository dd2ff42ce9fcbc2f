package web

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/languages"
	"github.com/parlor/parlor/internal/protocol"
)

const (
	searchDepth = 5
	maxWatched  = 1000
)

// boardTypes are served from a board's folder before they are embedded. Its Go files and data never are.
var boardTypes = []string{".js", ".css", ".svg", ".png", ".jpg", ".webp", ".woff2"}

// Disk reads boards from their folders, for someone who is writing a game, and notices when they change.
type Disk struct {
	// Set once.
	boards map[string]diskBoard // by the game's id
	run    string
	log    zerolog.Logger

	// Guarded by mu.
	mu      sync.Mutex
	stamps  map[string]string // of each file that has been asked for
	changes int
}

type diskBoard struct {
	dir      string
	embedded fs.FS
}

// FindBoards looks under root for the folder of each game's board. A game that has none there keeps its embedded board.
func FindBoards(root string, list []*games.Game, log zerolog.Logger) (*Disk, error) {
	dirs, err := boardFolders(root)
	if err != nil {
		return nil, err
	}
	d := &Disk{boards: map[string]diskBoard{}, run: rand.Text(), log: log, stamps: map[string]string{}}
	for _, game := range list {
		info, best := engine.Of(game).Info(), 0
		for _, dir := range dirs {
			if fit := fitOf(dir, info); fit > best {
				d.boards[info.ID], best = diskBoard{dir, info.Board}, fit
			}
		}
		if best > 0 {
			log.Info().Str("game", info.ID).Str("folder", d.boards[info.ID].dir).Msg("reading a board from disk")
		}
	}
	if len(d.boards) == 0 {
		log.Warn().Str("folder", root).Msg("no game's board.js is under this folder, so no change to a board will show; start in your game's folder")
	}
	return d, nil
}

func boardFolders(root string) (dirs []string, err error) {
	if _, err := os.ReadDir(root); err != nil {
		return nil, err
	}
	return dirs, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil || name == ".": // a folder that cannot be read has no board
		case entry.IsDir() && (base[0] == '.' || base == "node_modules" || strings.Count(name, "/") >= searchDepth):
			return fs.SkipDir
		case base == "board.js":
			dirs = append(dirs, filepath.Join(root, path.Dir(name)))
		}
		return nil
	})
}

// fitOf weighs the signs that a folder is a game's. Its board.js alone won't do: that may have been edited since the build, or copied.
func fitOf(dir string, game engine.Info) (fit int) {
	if game.Board == nil {
		return 0
	}
	folder := os.DirFS(dir)
	embedded, _ := fs.ReadFile(game.Board, "board.js") // New reports a board that lacks it
	if script, err := fs.ReadFile(folder, "board.js"); err == nil && bytes.Equal(script, embedded) {
		fit++
	}
	definition := regexp.MustCompile(`\bID:\s*"` + game.ID + `"`)
	sources, _ := fs.Glob(folder, "*.go") // only a malformed pattern fails
	if slices.ContainsFunc(sources, func(name string) bool {
		source, _ := fs.ReadFile(folder, name)
		return definition.Match(source)
	}) {
		fit += 2
	}
	return fit
}

// read gives the file at a path such as games/dice/board.js. It is not on disk if the path is in no board that was found there.
func (d *Disk) read(at string) (file *asset, onDisk bool) {
	parts := strings.SplitN(at, "/", 3)
	if len(parts) < 3 || parts[0] != "games" {
		return nil, false
	}
	name := parts[2]
	board, onDisk := d.boards[parts[1]]
	local, err := filepath.Localize(name)
	if !onDisk || err != nil {
		return nil, onDisk
	}
	_, err = fs.Stat(board.embedded, name)
	isEmbedded := err == nil
	if !isEmbedded && (!slices.Contains(boardTypes, path.Ext(name)) || strings.Contains("/"+name, "/.")) {
		return nil, true
	}
	local = filepath.Join(board.dir, local)
	d.watch(local)
	data, err := os.ReadFile(local)
	if err != nil {
		return nil, true
	}
	if !isEmbedded {
		d.log.Warn().Str("file", local).Msg("this file is not in the game's Def.Board, and will be missing without --dev; add it to the go:embed line")
	}
	return newAsset(lower(at, data, d.log)), true
}

// readCatalog gives a language's texts, with each board's taken from its folder.
func (d *Disk) readCatalog(code string, catalog languages.Catalog) *asset {
	byGame := map[string]languages.Texts{}
	maps.Copy(byGame, catalog.Games)
	for id, board := range d.boards {
		file := filepath.Join(board.dir, "lang", code+".json")
		d.watch(file)
		var texts languages.Texts
		data, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(data, &texts)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			d.log.Warn().Err(err).Str("file", file).Msg("cannot read these texts, so the game is shown without them")
		}
		byGame[id] = texts
	}
	catalog.Games = byGame
	return newAsset(protocol.Encode(catalog))
}

func (d *Disk) watch(file string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, watched := d.stamps[file]; !watched && len(d.stamps) < maxWatched {
		d.stamps[file] = stampOf(file)
	}
}

// Edition changes with any file that a page has asked for, and with each start of the server. It is empty for a nil Disk.
func (d *Disk) Edition() string {
	if d == nil {
		return ""
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for file, before := range d.stamps {
		if now := stampOf(file); now != before {
			d.stamps[file] = now
			d.changes++
		}
	}
	return d.run + strconv.Itoa(d.changes)
}

func stampOf(file string) string {
	info, err := os.Stat(file)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime())
}
