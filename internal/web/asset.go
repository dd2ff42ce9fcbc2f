package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

type asset struct {
	plain   []byte
	gzipped func() []byte
	hash    string
}

func newAsset(data []byte) *asset {
	return &asset{plain: data, hash: hash(data), gzipped: sync.OnceValue(func() []byte { return compress(data) })}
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

// textTypes overrides the machine's own table, which can be wrong enough to stop a module from loading.
var textTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".json": "application/json",
	".txt": "text/plain; charset=utf-8",
}

// ServeAsset answers with the file at the request's path, or reports that there is none.
// Other sites may import what it serves, the connection module above all.
func (s *Site) ServeAsset(w http.ResponseWriter, r *http.Request) (found bool) {
	a := s.assets[r.URL.Path]
	if a == nil {
		return false
	}
	header, body, tag, ext := w.Header(), a.plain, a.hash, path.Ext(r.URL.Path)
	if kind, isText := textTypes[ext]; isText {
		header.Set("Content-Type", kind)
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			header.Set("Content-Encoding", "gzip")
			body, tag = a.gzipped(), tag+"-gzip"
		}
	}
	// Scripts and styles run under the page's policy, so repeating it on each would only add bytes.
	if ext == ".js" || ext == ".css" {
		header.Del("Content-Security-Policy")
	}
	header.Set("Vary", "Accept-Encoding")
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(body))
	return true
}
