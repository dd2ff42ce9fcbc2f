// Package web serves what a browser loads: the page, its scripts and styles, and
// the games' boards. None of it changes while the server runs, but for its [Settings], and boards on a [Disk].
package web

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"maps"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/languages"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/shell"
	_ "github.com/parlor/parlor/static" // which sets shell.Files
)

// Config is what a [Site] shows.
type Config struct {
	// Games has every game, on offer or not.
	Games []*games.Game
	// Disk, if given, has boards to serve in place of the embedded ones, and adds the tools of static/dev to the page.
	Disk *Disk
	// Login is asked for each page, since the owner can change who may play. Nil stands for guests alone.
	Login func() Login
	// PrivacyURL, if given, is linked from every page.
	PrivacyURL string
	// Log is told of a script or a style sheet that has an error.
	Log zerolog.Logger
}

// Site is the page for one list of games.
type Site struct {
	// Build changes with any game or file. A page of another build reloads itself.
	Build string

	showing atomic.Pointer[showing]
	// sheet and logo are the paths of the owner's files, or "".
	sheet, logo string
	home        func() homeScreen
	login       func() Login
	privacyURL  string
	disk        *Disk
	log         zerolog.Logger
	languages   *languages.Set
	games       map[string]catalogEntry // by id
	gameIDs     []string
	page        *template.Template
	assets      map[string]func() *asset // by path; each is made when a browser first asks
	// confined has each style sheet as it is at a versioned address, by its path there.
	confined map[string]func() *asset
	// combined gives, by the folder, files that stand for those of the same name at a versioned address.
	combined map[string]func() map[string]*asset
}

type catalogEntry struct {
	engine.Info
	Board string `json:"board,omitempty"`
	Style string `json:"style,omitempty"`
}

// New takes in the page and every game's board. The site offers them all until [Site.Show] is called.
func New(cfg Config) (*Site, error) {
	s := &Site{
		login: cfg.Login, privacyURL: cfg.PrivacyURL, disk: cfg.Disk, log: cfg.Log, page: template.Must(template.ParseFS(shell.Files, "index.html")),
		games: map[string]catalogEntry{}, assets: map[string]func() *asset{}, combined: map[string]func() map[string]*asset{},
		confined: map[string]func() *asset{},
	}
	s.addCombined("static", combinedShell)
	s.addCombined(tournamentDir, combinedTournament)
	s.addCombined(ownerDir, combinedOwner)
	if err := s.addFiles("static", shell.Files); err != nil {
		return nil, err
	}
	if s.disk == nil {
		maps.DeleteFunc(s.assets, func(name string, _ func() *asset) bool { return strings.HasPrefix(name, "/static/dev/") })
		maps.DeleteFunc(s.confined, func(name string, _ func() *asset) bool { return strings.HasPrefix(name, "static/dev/") })
	} else {
		s.Build += "dev" // or a browser would use the boards that it has kept from a start without it
	}
	for _, game := range cfg.Games {
		entry, err := s.addGame(engine.Of(game).Info())
		if err != nil {
			return nil, fmt.Errorf("the board of %s: %w", entry.ID, err)
		}
		s.games[entry.ID] = entry
		s.gameIDs = append(s.gameIDs, entry.ID)
	}
	var err error
	s.languages, err = LoadLanguages(cfg.Games)
	if err != nil {
		return nil, err
	}
	s.addCatalogs()
	s.addHomeScreen()
	s.Show(Settings{Offered: s.gameIDs})
	s.Build = hash([]byte(s.Build + s.showing.Load().catalog.hash))
	return s, nil
}

func (s *Site) addGame(info engine.Info) (catalogEntry, error) {
	entry, dir := catalogEntry{Info: info}, "games/"+info.ID
	if info.Board == nil {
		return entry, nil
	}
	if _, err := fs.Stat(info.Board, "board.js"); err != nil {
		return entry, err
	}
	if _, err := fs.Stat(info.Board, "board.css"); err == nil {
		entry.Style = dir + "/board.css"
	}
	entry.Board = dir + "/board.js"
	s.addCombined(dir, func() (map[string]*asset, error) { return combine(info.Board, dir, "board.js") })
	return entry, s.addFiles(dir, info.Board)
}

// LoadLanguages reads the catalogues of the page and of some games.
func LoadLanguages(list []*games.Game) (*languages.Set, error) {
	boards := map[string]fs.FS{}
	for _, game := range list {
		info := engine.Of(game).Info()
		boards[info.ID] = info.Board
	}
	return languages.Load(shell.Files, boards)
}

// addCatalogs serves all the texts of each language as one file for the owner, and as a smaller one for players.
func (s *Site) addCatalogs() {
	for _, code := range s.languages.Codes {
		catalog := s.languages.Catalogs[code]
		s.assets["/"+ownerDir+"/lang/"+code+".json"] = sync.OnceValue(func() *asset { return newAsset(protocol.Encode(catalog)) })
		s.assets["/static/lang/"+code+".json"] = sync.OnceValue(func() *asset { return newAsset(protocol.Encode(forPlayers(*catalog))) })
		s.Build = hash([]byte(s.Build + code + hash(protocol.Encode(catalog.Site)))) // the other texts are in files that it has
	}
}

// SetLanguage names the language for a visitor who asks for none that the site has. It is for a site that has yet to serve.
func (s *Site) SetLanguage(code string) error { return s.languages.SetUsual(code) }

// addCombined has a folder's files combined when a browser first asks. If that fails, they are served one by one.
func (s *Site) addCombined(dir string, combine func() (map[string]*asset, error)) {
	s.combined[dir] = sync.OnceValue(func() map[string]*asset {
		combined, err := combine()
		if err != nil && !errors.Is(err, errOwnAddress) {
			s.log.Error().Err(err).Str("folder", dir).Msg("cannot combine the scripts of this folder, so they are sent one by one")
		}
		return combined
	})
}

// addFiles takes a folder into the build. A file is kept in memory only once a browser has asked for it.
func (s *Site) addFiles(dir string, files fs.FS) error {
	buffer := make([]byte, 4<<10)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		digest := sha256.New()
		_, err = io.CopyBuffer(digest, file, buffer)
		s.Build = hash(digest.Sum([]byte(s.Build + name)))

		data := func() []byte {
			data, _ := fs.ReadFile(files, name) // as it has just been read
			return data
		}
		at := path.Join("/", dir, name)
		s.assets[at] = sync.OnceValue(func() *asset { return newAsset(lower(at, data(), s.log)) })
		if path.Ext(name) == ".css" {
			s.confined[at[1:]] = sync.OnceValue(func() *asset { return newAsset(confine(at[1:], data())) })
		}
		return err
	})
}

// Languages has the texts of the page, the games and the owner.
func (s *Site) Languages() *languages.Set { return s.languages }
