package hub_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func manifestOf(t *testing.T, n node) gjson.Result {
	t.Helper()
	file := get(t, n.Site, "/manifest.webmanifest")
	same(t, "the manifest's status, type and caching", []any{file.Status, file.Header.Get("Content-Type"), file.Header.Get("Cache-Control")},
		[]any{200, "application/manifest+json", "no-cache"})
	return gjson.Parse(file.Body)
}

// wideLogo is red all over, and twice as wide as it is high.
func wideLogo(t *testing.T) string {
	t.Helper()
	logo := image.NewRGBA(image.Rect(0, 0, 40, 20))
	draw.Draw(logo, logo.Bounds(), image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	testbed.Must(t, png.Encode(&file, logo))
	return file.String()
}

func TestTheHomeScreenHasTheOwnersLogoOnTheirColour(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Page: pageFolder(t, "logo.svg", svgLogo, "logo.png", wideLogo(t), "site.css", ":root { --velvet: navy }")})
	red, navy := color.RGBA{R: 255, A: 255}, color.RGBA{B: 128, A: 255}
	icons := manifestOf(t, n).Get("icons")
	same(t, "the sizes", icons.Get("#.sizes").Raw, `["180x180","192x192","512x512","512x512"]`)
	for _, icon := range icons.Array() {
		picture, err := png.Decode(strings.NewReader(n.Get(t, "/"+icon.Get("src").Str)))
		testbed.Must(t, err)
		size := picture.Bounds().Dx()
		same(t, "the real size", fmt.Sprintf("%dx%d", size, picture.Bounds().Dy()), icon.Get("sizes").Str)
		same(t, "the corner, a point above the logo, and one near its end",
			[]color.Color{picture.At(0, 0), picture.At(size/2, size/4), picture.At(size/4, size/2)}, []color.Color{navy, navy, red})
	}
	contains(t, n.Get(t, "/"), `<link rel="apple-touch-icon" href="`+icons.Get("0.src").Str, `<link rel="manifest"`)
	same(t, "the warnings of unused files", n.log.count("are not used"), 0)
	usual := manifestOf(t, open(t, hub.Config{})).Get("icons.0.src").Str
	same(t, "whether another logo has the same address", usual == icons.Get("0.src").Str, false)
}

func TestAnSVGAloneIsTheIconAndTheOwnerHearsWhatAnIPhoneNeeds(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Page: pageFolder(t, "logo.svg", svgLogo)})
	same(t, "the icon", n.Get(t, "/"+manifestOf(t, n).Get("icons.0.src").Str), svgLogo)
	same(t, "whether iOS is given Parlor's own", strings.Contains(n.Get(t, "/"), "apple-touch-icon"), false)
	same(t, "the lines of advice", n.log.count("put a logo.png beside"), 1)
}

func TestTheManifestHasTheLastPlainColoursOfTheWholePage(t *testing.T) {
	t.Parallel()
	const usual = "#6d1427 #f6eddd"
	for sheet, want := range map[string]string{
		"": usual,
		":root { --velvet: #ABC; --paper: White }":                                          "#aabbcc #ffffff",
		"@import 'a.css'; html { --velvet: red } :root { --velvet: rgb(1 2 3) !important }": "#010203 #f6eddd",
		":root { --paper: hsl(120deg 100% 50%); --velvet-lit: red }":                        "#6d1427 #00ff00",
		"@media (prefers-color-scheme: dark) { :root { --paper: black } }":                  usual,
		".panel { --paper: black } /* :root { --velvet: red } */":                           usual,
		":root { --velvet: var(--ink); --paper: #1238 }":                                    usual,
	} {
		manifest := manifestOf(t, open(t, hub.Config{Page: pageFolder(t, "site.css", sheet)}))
		same(t, sheet, manifest.Get("theme_color").Str+" "+manifest.Get("background_color").Str, want)
	}
}

func TestTheServiceWorkerIsCheckedOnEachUseAndKeepsThePolicy(t *testing.T) {
	t.Parallel()
	worker := get(t, open(t, hub.Config{}).Site, "/service-worker.js")
	same(t, "the status and caching", []any{worker.Status, worker.Header.Get("Cache-Control")}, []any{200, "no-cache"})
	contains(t, worker.Header.Get("Content-Type")+worker.Header.Get("Content-Security-Policy"), "text/javascript", "default-src 'self'")
}
