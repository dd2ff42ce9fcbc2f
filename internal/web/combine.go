package web

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/parlor/parlor/static"
)

// entries are the script and the style sheet that index.html names.
var entries = []string{"main.js", "css/main.css"}

// keptApart has the modules that a board may import too. Hooks work only if there is one Preact in the page.
var keptApart = []string{"lib/preact.js", "lib/hooks.js"}

// oldestBrowsers is what README.md names and static/start.js looks for. Newer syntax is rewritten for them.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineChrome, Version: "111"}, {Name: esbuild.EngineFirefox, Version: "121"}, {Name: esbuild.EngineSafari, Version: "16.4"},
}

// combinedShell is made when a browser first asks, so that a start does not wait for it.
var combinedShell = sync.OnceValues(func() (map[string]*asset, error) { return combine(static.Files) })

// combine gives, by path, each entry with all that it imports, and a source map for each.
func combine(files fs.FS) (map[string]*asset, error) {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: entries, EntryNames: "[name]", Outdir: "static", Bundle: true, Format: esbuild.FormatESModule, Engines: oldestBrowsers,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Charset: esbuild.CharsetUTF8, Sourcemap: esbuild.SourceMapLinked,
		Banner:  map[string]string{"js": "// The libraries in this file have their licences in lib/LICENSES.txt."},
		Plugins: []esbuild.Plugin{readFrom(files)},
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("%s", esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}))
	}
	combined := map[string]*asset{}
	for _, file := range result.OutputFiles {
		for _, entry := range entries {
			if _, suffix, ok := strings.Cut(filepath.Base(file.Path), path.Base(entry)); ok {
				combined["/static/"+entry+suffix] = newAsset(file.Contents)
			}
		}
	}
	return combined, nil
}

// readFrom has esbuild look in files, and never on the disk.
func readFrom(files fs.FS) esbuild.Plugin {
	resolve := func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		switch name := path.Join(path.Dir(args.Importer), args.Path); {
		case args.Kind == esbuild.ResolveCSSURLToken:
			return esbuild.OnResolveResult{Path: args.Path, External: true}, nil
		case slices.Contains(keptApart, name):
			return esbuild.OnResolveResult{Path: "./" + name, External: true}, nil
		default:
			return esbuild.OnResolveResult{Path: name, Namespace: "static"}, nil
		}
	}
	load := func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		data, err := fs.ReadFile(files, args.Path)
		return esbuild.OnLoadResult{Contents: new(string(data)), Loader: esbuild.LoaderDefault}, err
	}
	return esbuild.Plugin{Name: "files", Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, resolve)
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, load)
	}}
}
