// Package static holds the browser shell: plain ES modules with no build step.
package static

import (
	"embed"

	"github.com/parlor/parlor/internal/shell"
)

// files is the shell. Its index.html is an html/template, which package web fills in.
//
//go:embed index.html *.js *.svg *.png */*.js */*.css lang/*.json lib/*.woff lib/LICENSES.txt
var files embed.FS

func init() { shell.Files = files }
