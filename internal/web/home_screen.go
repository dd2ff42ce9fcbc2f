package web

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"net/http"
	"regexp"
	"sync"

	"golang.org/x/image/draw"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/shell"
)

// icon is a picture in a web app manifest.
type icon struct {
	Src     string `json:"src"`
	Sizes   string `json:"sizes"`
	Type    string `json:"type"`
	Purpose string `json:"purpose,omitempty"`
}

// homeScreen is how the site looks once it has been put on a home screen.
type homeScreen struct {
	velvet, paper color.RGBA
	icons         []icon
	// appleIcon is the address of the icon for iOS, which needs a PNG. It is "" if the owner has only an SVG.
	appleIcon string
}

// iconShapes has what iOS and Chromium ask for. A launcher may crop a maskable icon to a circle of 80% of its width.
var iconShapes = []struct {
	name, purpose string
	size, margin  int
}{{"180", "", 180, 22}, {"192", "", 192, 24}, {"512", "", 512, 64}, {"maskable", "maskable", 512, 112}}

var drawnIcon = regexp.MustCompile(`^/static/icon-\w+\.png$`)

// addHomeScreen takes the colours and icons from the owner's files, so far as there are any.
func (s *Site) addHomeScreen() {
	own := func(name string) []byte {
		if file := s.single("/static/" + name); file != nil {
			return file.plain
		}
		return nil
	}
	base, _ := fs.ReadFile(shell.Files, "css/base.css") // it is embedded
	s.home = homeScreen{velvet: colourIn("--velvet", base, own(siteSheet)), paper: colourIn("--paper", base, own(siteSheet))}
	logo := own(pngLogo)
	if logo == nil && s.logo != "" {
		maps.DeleteFunc(s.assets, func(name string, _ func() *asset) bool { return drawnIcon.MatchString(name) })
		s.home.icons = []icon{{Src: s.logo + "?" + hash(own(svgLogo)), Sizes: "any", Type: "image/svg+xml"}}
		return
	}
	if logo == nil {
		logo, _ = fs.ReadFile(shell.Files, "icon.png") // it is embedded
	}
	// An installed app takes a new icon only from a new address, and may ask its user first. So that changes only with the picture.
	version := hash(fmt.Append(nil, hash(logo), s.home.velvet))
	for _, shape := range iconShapes {
		name := "static/icon-" + shape.name + ".png"
		s.assets["/"+name] = sync.OnceValue(func() *asset { return newAsset(drawIcon(logo, s.home.velvet, shape.size, shape.margin)) })
		s.home.icons = append(s.home.icons, icon{name + "?" + version, fmt.Sprintf("%dx%[1]d", shape.size), "image/png", shape.purpose})
	}
	s.home.appleIcon = s.home.icons[0].Src
}

// drawIcon centres a logo on the curtain's colour, as in the header. iOS would put a transparent icon on black.
func drawIcon(logoPNG []byte, ground color.Color, size, margin int) []byte {
	logo, _ := png.Decode(bytes.NewReader(logoPNG)) // readPNG has checked it
	from := logo.Bounds().Size()
	fitted := from.Mul(size - 2*margin).Div(max(from.X, from.Y))
	corner := image.Pt(size, size).Sub(fitted).Div(2)

	square := image.NewRGBA(image.Rect(0, 0, size, size))
	draw.Draw(square, square.Bounds(), image.NewUniform(ground), image.Point{}, draw.Src)
	draw.CatmullRom.Scale(square, image.Rectangle{Min: corner, Max: corner.Add(fitted)}, logo, logo.Bounds(), draw.Over, nil)
	var out bytes.Buffer
	_ = png.Encode(&out, square) // a bytes.Buffer never fails
	return out.Bytes()
}

// ServeManifest answers with the web app manifest. Its addresses are relative to its own, so it holds under any mount.
func (s *Site) ServeManifest(w http.ResponseWriter, r *http.Request) {
	s.showing.Load().manifest().send(w, r, ".webmanifest")
}

func (h *homeScreen) manifest(name string) *asset {
	return newAsset(protocol.Encode(map[string]any{
		"name": name, "short_name": name, "start_url": "./", "scope": "./", "display": "standalone",
		"theme_color": hexOf(h.velvet), "background_color": hexOf(h.paper), "icons": h.icons,
	}))
}

const workerName = "service-worker.js"

// combinedWorker is one plain script, since not every supported browser runs a module as a service worker.
var combinedWorker = sync.OnceValues(func() (*asset, error) {
	combined, err := combine(shell.Files, "static", workerName)
	if err != nil {
		return nil, err
	}
	script, _, _ := bytes.Cut(combined["/static/"+workerName].plain, []byte("//# sourceMappingURL"))
	return newAsset(script), nil
})

// ServeWorker answers with the service worker. Its address is beside the page's and the same in every build, as a browser requires.
func ServeWorker(w http.ResponseWriter, r *http.Request) error {
	worker, err := combinedWorker()
	if err == nil {
		worker.send(w, r, ".js")
	}
	return err
}
