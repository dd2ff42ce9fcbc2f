package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/andybalholm/brotli"
)

type asset struct {
	plain   []byte
	encoded map[string]func() []byte // by the name of the encoding
	hash    string
}

// encodings has the best first. Browsers take Brotli only over HTTPS, and from their own machine.
var encodings = []struct {
	name   string
	writer func(io.Writer) io.WriteCloser
}{
	{"br", func(w io.Writer) io.WriteCloser {
		return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 18})
	}},
	{"gzip", func(w io.Writer) io.WriteCloser {
		best, _ := gzip.NewWriterLevel(w, gzip.BestCompression) // the level is valid
		return best
	}},
}

func newAsset(data []byte) *asset {
	a := &asset{plain: data, hash: hash(data), encoded: map[string]func() []byte{}}
	for _, encoding := range encodings {
		a.encoded[encoding.name] = sync.OnceValue(func() []byte {
			var buf bytes.Buffer
			w := encoding.writer(&buf)
			_, _ = w.Write(data) // a bytes.Buffer never fails
			_ = w.Close()
			return buf.Bytes()
		})
	}
	return a
}

// encodingFor gives the best encoding that a request takes, or nothing.
func encodingFor(r *http.Request) string {
	for _, encoding := range encodings {
		if strings.Contains(r.Header.Get("Accept-Encoding"), encoding.name) {
			return encoding.name
		}
	}
	return ""
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

// textTypes overrides the machine's own table, which can be wrong enough to stop a module from loading.
var textTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".mjs": "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".json": "application/json",
	".txt": "text/plain; charset=utf-8", ".map": "application/json", ".webmanifest": "application/manifest+json",
}

// ServeAsset answers with the file at the request's path, or reports that there is none.
// Other sites may import what it serves, the connection module above all.
func (s *Site) ServeAsset(w http.ResponseWriter, r *http.Request) (found bool) {
	a, onDisk := s.fromDisk(strings.TrimPrefix(r.URL.Path, "/"))
	if !onDisk {
		a = s.single(r.URL.Path)
	}
	if a != nil {
		a.ServeHTTP(w, r)
	}
	return a != nil
}

// ServeVersioned is ServeAsset for the addresses that the page uses: /v/<build>/ and then a file's path.
// There the page's script and style sheet, and each board's script, come with all that they import,
// and each style sheet is confined to its part of the page.
//
// In a deploy, another node's page may ask for its own build. It gets this node's file, which no cache may keep.
func (s *Site) ServeVersioned(w http.ResponseWriter, r *http.Request) (found bool) {
	build, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/v/"), "/")
	a, onDisk := s.fromDisk(name)
	if !onDisk {
		a = s.versioned(name)
	}
	if a == nil {
		return false
	}
	if onDisk {
		a = newAsset(confine(name, a.plain))
	}
	w.Header().Set("Cache-Control", "no-store")
	if build == s.Build && !onDisk {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	a.ServeHTTP(w, r)
	return true
}

// fromDisk gives a board's file or a language's texts as they are on disk now, under --dev.
func (s *Site) fromDisk(name string) (file *asset, onDisk bool) {
	if s.disk == nil {
		return nil, false
	}
	for code, catalog := range s.languages.Catalogs {
		if name == "static/lang/"+code+".json" {
			return s.disk.readCatalog(code, *catalog), true
		}
	}
	return s.disk.read(name)
}

// single gives one file without what it imports, or nil if there is none at the path.
func (s *Site) single(path string) *asset {
	if file, found := s.assets[path]; found {
		return file()
	}
	return nil
}

func (s *Site) versioned(name string) *asset {
	for dir, combined := range s.combined {
		if strings.HasPrefix(name, dir) && combined()["/"+name] != nil {
			return combined()["/"+name]
		}
	}
	if sheet, found := s.confined[name]; found {
		return sheet()
	}
	return s.single("/" + name)
}

// ServeCatalog answers with the list of games.
func (s *Site) ServeCatalog(w http.ResponseWriter, r *http.Request) {
	s.showing.Load().catalog.send(w, r, ".json")
}

func (a *asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	a.send(w, r, path.Ext(r.URL.Path))
}

// send answers with the asset as a file with this extension.
func (a *asset) send(w http.ResponseWriter, r *http.Request, ext string) {
	header, body, tag := w.Header(), a.plain, a.hash
	if kind, isText := textTypes[ext]; isText {
		header.Set("Content-Type", kind)
		if encoding := encodingFor(r); encoding != "" {
			header.Set("Content-Encoding", encoding)
			body, tag = a.encoded[encoding](), tag+"-"+encoding
		}
	}
	// Scripts, styles and fonts are used under the page's policy, so repeating it on each would only add bytes.
	// A service worker runs under its own.
	if ext == ".js" && r.URL.Path != "/"+workerName || ext == ".css" || ext == ".woff" {
		header.Del("Content-Security-Policy")
	}
	header.Add("Vary", "Accept-Encoding")
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(body))
}
