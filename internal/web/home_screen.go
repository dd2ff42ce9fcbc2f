package web

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"net/http"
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
	path, purpose string
	size, margin  int
}{
	{"static/icon-180.png", "", 180, 22},
	{"static/icon-192.png", "", 192, 24},
	{"static/icon-512.png", "", 512, 64},
	{"static/icon-maskable.png", "maskable", 512, 112},
}

// addHomeScreen takes the colours and icons from the owner's files, so far as there are any, when a browser first asks.
func (s *Site) addHomeScreen() {
	s.home = sync.OnceValue(s.readHomeScreen)
	for _, shape := range iconShapes {
		s.assets["/"+shape.path] = sync.OnceValue(func() *asset {
			return newAsset(drawIcon(s.logoPNG(), s.home().velvet, shape.size, shape.margin))
		})
		if s.hasOnlySVG() {
			delete(s.assets, "/"+shape.path)
		}
	}
}

func (s *Site) readHomeScreen() homeScreen {
	base, _ := fs.ReadFile(shell.Files, "css/base.css") // it is embedded
	home := homeScreen{velvet: colourIn("--velvet", base, s.own(siteSheet)), paper: colourIn("--paper", base, s.own(siteSheet))}
	if s.hasOnlySVG() {
		home.icons = []icon{{Src: s.logo + "?" + hash(s.own(svgLogo)), Sizes: "any", Type: "image/svg+xml"}}
		return home
	}
	// An installed app takes a new icon only from a new address, and may ask its user first. So that changes only with the picture.
	version := hash(fmt.Append(nil, hash(s.logoPNG()), home.velvet))
	for _, shape := range iconShapes {
		home.icons = append(home.icons, icon{shape.path + "?" + version, fmt.Sprintf("%dx%[1]d", shape.size), "image/png", shape.purpose})
	}
	home.appleIcon = home.icons[0].Src
	return home
}

// own gives one of the owner's files, or nil.
func (s *Site) own(name string) []byte {
	if file := s.single("/static/" + name); file != nil {
		return file.plain
	}
	return nil
}

func (s *Site) hasOnlySVG() bool { return s.logo != "" && s.own(pngLogo) == nil }

func (s *Site) logoPNG() []byte {
	logo := s.own(pngLogo)
	if logo == nil {
		logo, _ = fs.ReadFile(shell.Files, "icon.png") // it is embedded
	}
	return logo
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

func (h homeScreen) manifest(name string) *asset {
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
