package web

import (
	"encoding/hex"
	"image/color"
	"regexp"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
	"golang.org/x/image/colornames"
)

// colourIn gives the last plain colour that some style sheets give a custom property of the whole page, outside any condition.
func colourIn(property string, sheets ...[]byte) (last color.RGBA) {
	declaration := regexp.MustCompile(`[{;]` + property + `:([^;}!]+)`)
	for _, source := range sheets {
		for sheet := flatten(source); indexOutside(sheet, "{;") < len(sheet); {
			open := indexOutside(sheet, "{;")
			end := open + 1
			if sheet[open] == '{' {
				end += indexOutside(sheet[end:], "}")
			}
			if wholePage.MatchString(strings.TrimPrefix(sheet[:open], "}")) {
				for _, found := range declaration.FindAllStringSubmatch(sheet[open:end], -1) {
					if colour, ok := parseColour(found[1]); ok {
						last = colour
					}
				}
			}
			sheet = sheet[end:]
		}
	}
	return last
}

// parseColour reads an opaque colour that depends on no other. esbuild shortens each to a name, or to three or six digits.
func parseColour(value string) (color.RGBA, bool) {
	rule := esbuild.Transform("a{color:"+value+"}", esbuild.TransformOptions{Loader: esbuild.LoaderCSS, MinifySyntax: true, MinifyWhitespace: true})
	value = strings.TrimSuffix(strings.TrimPrefix(string(rule.Code), "a{color:"), "}\n")
	digits, isHex := strings.CutPrefix(value, "#")
	if !isHex {
		colour, found := colornames.Map[strings.ToLower(value)]
		return colour, found
	}
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return color.RGBA{}, false
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 0xff}, true
}

func hexOf(colour color.RGBA) string {
	return "#" + hex.EncodeToString([]byte{colour.R, colour.G, colour.B})
}
