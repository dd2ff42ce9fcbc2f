package web

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/parlor/parlor/internal/textfile"
)

// The files that an owner's folder may hold, beside lang/xx.json. They are served under static/.
const siteSheet, svgLogo, pngLogo = "site.css", "logo.svg", "logo.png"

// AddFolder reads the owner's style sheet, logo and texts. It is for a site that has yet to serve.
func (s *Site) AddFolder(dir string) error {
	if _, err := os.ReadDir(dir); err != nil {
		return err
	}
	files := os.DirFS(dir)
	if err := s.addOwnFiles(files); err != nil {
		return fmt.Errorf("in %s, %w", dir, err)
	}
	s.addHomeScreen()
	if s.hasOnlySVG() {
		s.log.Info().Msg("an iPhone's home screen needs a PNG; put a logo.png beside logo.svg")
	}
	s.warnOfUnread(files)
	return nil
}

func (s *Site) addOwnFiles(files fs.FS) error {
	for _, own := range []struct {
		name  string
		read  func(fs.FS) ([]byte, error)
		shown *string
	}{{siteSheet, s.readSheet, &s.sheet}, {pngLogo, readPNG, &s.logo}, {svgLogo, readSVG, &s.logo}} {
		if _, err := fs.Lstat(files, own.name); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		data, err := own.read(files)
		if err != nil {
			return err
		}
		file := newAsset(data)
		*own.shown = "static/" + own.name
		s.assets["/static/"+own.name] = func() *asset { return file }
		s.Build = hash([]byte(s.Build + own.name + file.hash))
	}
	unknown, err := s.languages.AddSite(files)
	for code, keys := range unknown {
		s.log.Warn().Str("language", code).Strs("texts", keys).
			Msg("these texts are in no catalogue of the page or a game; unless they are your own game's, correct them from the command texts")
	}
	s.addCatalogs()
	return err
}

// warnOfUnread points out a file such as logo.jpg or lang/fr.json.txt, which the owner may think is in use.
func (s *Site) warnOfUnread(files fs.FS) {
	names, _ := fs.Glob(files, "[^.]*") // only a malformed pattern fails
	inLang, _ := fs.Glob(files, "lang/[^.]*")
	unread := slices.DeleteFunc(append(names, inLang...), func(name string) bool {
		return name == "lang" || name == siteSheet || name == svgLogo || name == pngLogo || path.Dir(name) == "lang" && path.Ext(name) == ".json"
	})
	if len(unread) > 0 {
		s.log.Warn().Strs("files", unread).Msg("these files in the page's folder are not used; it takes site.css, logo.svg or logo.png, and lang/xx.json")
	}
}

var (
	// commentsAndStrings may hold anything.
	commentsAndStrings = regexp.MustCompile(`(?s)/\*.*?\*/|"[^"\n]*"|'[^'\n]*'`)
	// unendedProperty is valid CSS, in which one custom property swallows the next. Its group ends where the semicolon belongs.
	unendedProperty = regexp.MustCompile(`(--[\w-]+\s*:[^;{}]*?)\s+--[\w-]+\s*:`)
)

func (s *Site) readSheet(files fs.FS) ([]byte, error) {
	file, err := textfile.Read(files, siteSheet)
	if err != nil {
		return nil, err
	}
	result := esbuild.Transform(string(file.Text), esbuild.TransformOptions{
		Loader:      esbuild.LoaderCSS,
		LogOverride: map[string]esbuild.LogLevel{"css-syntax-error": esbuild.LogLevelError, "js-comment-in-css": esbuild.LogLevelError},
	})
	if len(result.Errors) > 0 {
		return nil, file.ErrorOn(result.Errors[0].Location.Line, "%s", result.Errors[0].Text)
	}
	bare := textfile.File{Name: siteSheet, Text: commentsAndStrings.ReplaceAllFunc(file.Text, func(found []byte) []byte {
		return bytes.Repeat([]byte("\n"), bytes.Count(found, []byte("\n")))
	})}
	if at := unendedProperty.FindSubmatchIndex(bare.Text); at != nil {
		return nil, bare.ErrorAt(at[3], `a ";" is missing before the next property`)
	}
	return lower(siteSheet, file.Text, s.log), nil
}

func readPNG(files fs.FS) ([]byte, error) {
	data, err := fs.ReadFile(files, pngLogo)
	if err != nil {
		return nil, err
	}
	if _, err := png.Decode(bytes.NewReader(data)); err != nil {
		return nil, fmt.Errorf("%s: this is not a whole PNG image (%w); export the picture as PNG", pngLogo, err)
	}
	return data, nil
}

const svgNamespace = "http://www.w3.org/2000/svg"

// entity finds the names that some drawing programs declare at the top of an SVG file.
var entity = regexp.MustCompile(`<!ENTITY\s+(\S+)\s+"([^"]*)"`)

// readSVG gives the file as it was saved, since it names its own encoding.
func readSVG(files fs.FS) ([]byte, error) {
	file, err := textfile.Read(files, svgLogo)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(file.Text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	decoder.Entity = map[string]string{}
	for _, declared := range entity.FindAllStringSubmatch(string(file.Text), -1) {
		decoder.Entity[declared[1]] = declared[2]
	}
	var root struct{ XMLName xml.Name }
	if wrong, ok := errors.AsType[*xml.SyntaxError](decoder.Decode(&root)); ok {
		return nil, file.ErrorOn(wrong.Line, "this is not an SVG image: %s", wrong.Msg)
	}
	if root.XMLName != (xml.Name{Space: svgNamespace, Local: "svg"}) {
		return nil, file.ErrorOn(1, "this is not an SVG image, which starts with <svg xmlns=%q>", svgNamespace)
	}
	return fs.ReadFile(files, svgLogo)
}
