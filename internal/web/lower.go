package web

import (
	"bytes"
	"errors"
	"path"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
	"github.com/rs/zerolog"
)

// oldestBrowsers is what README.md names and static/start.js looks for.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineChrome, Version: "111"}, {Name: esbuild.EngineFirefox, Version: "121"}, {Name: esbuild.EngineSafari, Version: "16.4"},
}

var loaders = map[string]esbuild.Loader{".js": esbuild.LoaderJS, ".mjs": esbuild.LoaderJS, ".css": esbuild.LoaderCSS}

// lower rewrites the syntax that the oldest browsers lack, such as nested CSS. A file with none stays as it was written.
// So does a file that cannot be parsed, so that the browser's console points at the faulty line.
func lower(name string, source []byte, log zerolog.Logger) []byte {
	loader, isCode := loaders[path.Ext(name)]
	if !isCode {
		return source
	}
	options := esbuild.TransformOptions{
		Loader: loader, Sourcefile: name, Charset: esbuild.CharsetUTF8,
		// Without its attributes, an import of JSON would fail in new browsers too.
		Supported: map[string]bool{"import-attributes": true},
	}
	forNewest := esbuild.Transform(string(source), options)
	options.Engines = oldestBrowsers
	forOldest := esbuild.Transform(string(source), options)
	if len(forOldest.Errors) > 0 {
		log.Error().Err(esbuildError(forOldest.Errors)).Str("file", name).Msg("this file has an error, and is sent as it was written")
		return source
	}
	if bytes.Equal(forOldest.Code, forNewest.Code) {
		return source
	}
	return forOldest.Code
}

func esbuildError(messages []esbuild.Message) error {
	return errors.New(strings.Join(esbuild.FormatMessages(messages, esbuild.FormatMessagesOptions{}), ""))
}
