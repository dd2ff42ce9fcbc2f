package web

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parlor/parlor/static"
)

func TestEveryStyleSheetIsCombined(t *testing.T) {
	combined, err := combinedShell()
	if err != nil {
		t.Fatal(err)
	}
	sheets, _ := fs.Glob(static.Files, "css/*.css")
	sources := string(combined["/static/css/main.css.map"].plain)
	for _, sheet := range sheets {
		if sheet != "css/main.css" && !strings.Contains(sources, sheet+`"`) {
			t.Errorf("css/main.css does not import %s", sheet)
		}
	}
}

func TestAMissingImportIsNamed(t *testing.T) {
	_, err := combine(fstest.MapFS{"main.js": {Data: []byte(`import "./lost.js"`)}, "css/main.css": {}})
	if err == nil || !strings.Contains(err.Error(), "lost.js") {
		t.Errorf("the error is %v", err)
	}
}

func BenchmarkCombine(b *testing.B) {
	for b.Loop() {
		if _, err := combine(static.Files); err != nil {
			b.Fatal(err)
		}
	}
}
