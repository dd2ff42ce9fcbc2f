package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

const module = "github.com/parlor/parlor/"

type layer struct {
	name  string
	depth int
}

// documentedLayers reads the table in docs/architecture.md. It gives the layer of each folder that it names.
func documentedLayers(t *testing.T) map[string]layer {
	page, err := os.ReadFile("../../docs/architecture.md")
	testbed.Must(t, err)
	_, table, _ := strings.Cut(string(page), "| layer |")
	table, _, _ = strings.Cut(table, "\n\n")
	layers := map[string]layer{}
	for depth, row := range strings.Split(table, "\n")[2:] {
		cells := strings.Split(row, "|")
		for _, name := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(cells[2], -1) {
			folder, atTop := strings.CutPrefix(name[1], "/")
			if !atTop {
				folder = "internal/" + folder
			}
			layers[folder] = layer{strings.TrimSpace(cells[1]), depth}
		}
	}
	return layers
}

func TestPackagesImportOnlyWhatTheyMay(t *testing.T) {
	layers := documentedLayers(t)
	layerOf := func(path string) layer {
		for folder := path; folder != ""; folder = folder[:max(0, strings.LastIndex(folder, "/"))] {
			if l, named := layers[folder]; named {
				return l
			}
		}
		t.Fatalf("docs/architecture.md does not name %s", path)
		return layer{}
	}
	gameOf := func(path string) string {
		if parts := strings.Split(path, "/"); parts[0] == "games" && len(parts) > 1 && parts[1] != "gametest" {
			return parts[1]
		}
		return ""
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	testbed.Must(t, err)
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], module)
		own := layerOf(importer)
		for _, path := range paths[1:] {
			imported, ours := strings.CutPrefix(path, module)
			switch {
			case !ours:
			case layerOf(imported).depth < own.depth:
				t.Errorf("%s imports %s, which is above it", importer, imported)
			case own.name == "stores" && layerOf(imported).name == "rules":
				t.Errorf("%s imports %s, and a store knows nothing of matches", importer, imported)
			case gameOf(importer) != "" && imported != "games" && gameOf(imported) != gameOf(importer):
				t.Errorf("%s imports %s, and a game needs only package games", importer, imported)
			case gameOf(imported) != "" && gameOf(imported) != gameOf(importer) && own.name != "programs":
				t.Errorf("%s names the game %s", importer, gameOf(imported))
			}
		}
	}
}
