package web

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/parlor/parlor/internal/shell"
)

// keptApart has the modules that a board may import too. Hooks work only if there is one Preact in the page, and the texts are loaded once.
var keptApart = []string{"lib/preact.js", "lib/hooks.js", "texts.js"}

// errOwnAddress is no fault of a board's. Its modules are served one by one.
var errOwnAddress = errors.New("a module that uses import.meta must keep its own address")

// combinedShell is made when a browser first asks, so that a start does not wait for it.
var combinedShell = sync.OnceValues(func() (map[string]*asset, error) {
	return combine(shell.Files, "static", "main.js", "texts.js", "css/main.css")
})

const tournamentDir = "static/tournament"

// combinedTournament is a page of its own, which the shell loads when it is needed.
var combinedTournament = sync.OnceValues(func() (map[string]*asset, error) {
	files, _ := fs.Sub(shell.Files, path.Base(tournamentDir)) // the name is valid
	return combine(files, tournamentDir, "page.js", "page.css")
})

// combine gives, by its path under dir, each entry with all that it imports from files, and a source map for each.
// What the shell imports only when it needs to is in files of its own, with what they share.
func combine(files fs.FS, dir string, entries ...string) (map[string]*asset, error) {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: entries, EntryNames: "[name]", Outdir: "static", Bundle: true, Format: esbuild.FormatESModule, Engines: oldestBrowsers,
		Splitting: slices.Contains(entries, "main.js"), ChunkNames: "part-[hash]",
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Charset: esbuild.CharsetUTF8, Sourcemap: esbuild.SourceMapLinked,
		Banner:  map[string]string{"js": "// Licences of libraries: static/lib/LICENSES.txt"},
		Plugins: []esbuild.Plugin{readFrom(files, dir)},
	})
	if len(result.Errors) > 0 {
		return nil, esbuildError(result.Errors)
	}
	combined := map[string]*asset{}
	for _, file := range result.OutputFiles {
		if bytes.Contains(file.Contents, []byte("import.meta")) && filepath.Ext(file.Path) == ".js" {
			return nil, errOwnAddress
		}
		name := filepath.Base(file.Path)
		for _, entry := range entries {
			if suffix, isEntry := strings.CutPrefix(name, path.Base(entry)); isEntry {
				name = entry + suffix
			}
		}
		combined[path.Join("/", dir, name)] = newAsset(file.Contents)
	}
	return combined, nil
}

var staticImport = regexp.MustCompile(`(?:from|import)"\./(part-\w+\.js)"`)

// partsOfMain names the files that main.js cannot start without, so that the page can ask for them along with it.
var partsOfMain = sync.OnceValue(func() (names []string) {
	if combined, err := combinedShell(); err == nil {
		for _, found := range staticImport.FindAllSubmatch(combined["/static/main.js"].plain, -1) {
			names = append(names, string(found[1]))
		}
	}
	return names
})

// readFrom has esbuild look in files, which are served under dir, and never on the disk.
func readFrom(files fs.FS, dir string) esbuild.Plugin {
	resolve := func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		switch name := path.Join(path.Dir(args.Importer), args.Path); {
		case args.Kind == esbuild.ResolveCSSURLToken || path.IsAbs(args.Path):
			return esbuild.OnResolveResult{Path: args.Path, External: true}, nil
		case dir == "static" && args.Kind != esbuild.ResolveEntryPoint && slices.Contains(keptApart, name) || !fs.ValidPath(name):
			return esbuild.OnResolveResult{Path: "./" + name, External: true}, nil
		default:
			return esbuild.OnResolveResult{Path: name, Namespace: "static"}, nil
		}
	}
	load := func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		data, err := fs.ReadFile(files, args.Path)
		return esbuild.OnLoadResult{Contents: new(string(confine(path.Join(dir, args.Path), data))), Loader: esbuild.LoaderDefault}, err
	}
	return esbuild.Plugin{Name: "files", Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, resolve)
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, load)
	}}
}
