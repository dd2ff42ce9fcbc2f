// Package static holds the browser shell: plain ES modules with no build step.
package static

import "embed"

// Files is the shell. Its index.html is an html/template that takes Base, Site, Title,
// Description, Build and Edition.
//
//go:embed index.html *.js *.svg */*.js */*.css lib/*.woff lib/LICENSES.txt
var Files embed.FS
