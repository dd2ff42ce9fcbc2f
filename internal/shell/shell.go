// Package shell gives the server the files of the folder static, so that package static need export nothing.
// A package that reads [Files] must also import static, which sets it.
package shell

import "io/fs"

// Files is the page and all that it loads. Its index.html is an html/template.
var Files fs.FS
