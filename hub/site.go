package hub

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/static"
)

// site is all that the browser loads and that never changes while the server runs.
type site struct {
	page    *template.Template
	assets  map[string]*asset // by path
	catalog []byte
	// build changes with any of the above. A page of another build reloads itself.
	build string
}

type asset struct {
	plain   []byte
	gzipped func() []byte
	hash    string
}

// offer is a game in the catalog.
type offer struct {
	games.Info
	Board string `json:"board,omitempty"`
	Style string `json:"style,omitempty"`
}

func newSite(list []*games.Game) (*site, error) {
	if err := checkGames(list); err != nil {
		return nil, err
	}
	s := &site{page: template.Must(template.ParseFS(static.Files, "index.html")), assets: map[string]*asset{}}
	if err := s.add("static", static.Files); err != nil {
		return nil, err
	}
	var offers []offer
	for _, game := range list {
		o, err := s.offer(game.Info())
		if err != nil {
			return nil, fmt.Errorf("the board of %s: %w", o.ID, err)
		}
		offers = append(offers, o)
	}
	s.catalog = protocol.Encode(map[string]any{"games": offers})
	s.build = hash(append([]byte(s.build), s.catalog...))
	return s, nil
}

func (s *site) offer(info games.Info) (offer, error) {
	o, dir := offer{Info: info}, "games/"+info.ID
	if info.Board == nil {
		return o, nil
	}
	if _, err := fs.Stat(info.Board, "board.js"); err != nil {
		return o, err
	}
	if _, err := fs.Stat(info.Board, "board.css"); err == nil {
		o.Style = dir + "/board.css"
	}
	o.Board = dir + "/board.js"
	return o, s.add(dir, info.Board)
}

func (s *site) add(dir string, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		a := &asset{plain: data, hash: hash(data), gzipped: sync.OnceValue(func() []byte { return compress(data) })}
		s.assets[path.Join("/", dir, name)], s.build = a, hash([]byte(s.build+name+a.hash))
		return err
	})
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

func compress(data []byte) []byte {
	var buf bytes.Buffer
	w, _ := gzip.NewWriterLevel(&buf, gzip.BestCompression)
	_, _ = w.Write(data) // a bytes.Buffer never fails
	_ = w.Close()
	return buf.Bytes()
}

// contentTypes overrides the machine's own table, which can be wrong enough to stop a module from loading.
var contentTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".json": "application/json",
	".txt": "text/plain; charset=utf-8",
}

// serveAsset lets other sites import what it serves, the connection module above all.
func (h *Hub) serveAsset(w http.ResponseWriter, r *http.Request) error {
	a := h.site.assets[r.URL.Path]
	if a == nil {
		return serveNothing(w, r)
	}
	header, body, tag := w.Header(), a.plain, a.hash
	if kind, isText := contentTypes[path.Ext(r.URL.Path)]; isText {
		header.Set("Content-Type", kind)
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			header.Set("Content-Encoding", "gzip")
			body, tag = a.gzipped(), tag+"-gzip"
		}
	}
	if ext := path.Ext(r.URL.Path); ext == ".js" || ext == ".css" { // they run under the page's policy, and there are many
		header.Del("Content-Security-Policy")
	}
	header.Set("Vary", "Accept-Encoding")
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(body))
	return nil
}
