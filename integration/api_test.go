//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parlor/parlor/internal/testbed"
)

const module = "github.com/parlor/parlor"

// These tests compile rather than wait, so they are not parallel.
func TestReleasedGoAPIStillHolds(t *testing.T) {
	for _, change := range breakingChanges(t, testbed.ReleasedSource(t), testbed.Path(".")) {
		t.Error(change)
	}
}

func TestAPICheckFindsOnlyWhatBreaksOtherPrograms(t *testing.T) {
	moduleWith := func(code string) string {
		dir := t.TempDir()
		testbed.Must(t, os.CopyFS(dir, fstest.MapFS{
			"go.mod":            {Data: []byte("module " + module + "\ngo 1.26")},
			"internal/own/x.go": {Data: []byte("package own; type T int")},
			"api/x.go":          {Data: []byte(`package api; import "` + module + `/internal/own"` + code)},
		}))
		return dir
	}
	before := moduleWith(`
		func Removed() {}
		func Changed(int) {}
		func Hidden(int) {}
		func Narrowed[M any](M) {}
		func WidenedAndChanged[M comparable](M) {}
		type Thinned[M comparable] struct{ Move M; Seat int }
		func Inside(own.T) {}
		type Def[M comparable, V any] struct{ Move M; View V; New func() State[M] }
		type State[M comparable] interface{ Apply(M) }
		func Define[M comparable, V any](Def[M, V]) {}`)
	after := moduleWith(`
		func Changed(string) {}
		func Hidden(own.T) {}
		func Narrowed[M comparable](M) {}
		func WidenedAndChanged[M any](M, int) {}
		type Thinned[M any] struct{ Move M }
		func Inside(own.T, int) {}
		type Def[M, V any] struct{ Move M; View V; New func() State[M] }
		type State[M any] interface{ Apply(M) }
		func Define[M, V any](Def[M, V]) {}
		func Added() {}`)

	changes := breakingChanges(t, before, after)

	var names []string
	for _, change := range changes {
		names = append(names, regexp.MustCompile(`api\.(\w+)`).FindStringSubmatch(change)[1])
	}
	slices.Sort(names)
	wantEqual(t, "what is broken", strings.Join(names, " "), "Changed Hidden Narrowed Removed ThinnedOfInts WidenedAndChanged")
}

var (
	changed     = regexp.MustCompile(`: changed from (.*) to (.*)`)
	genericType = regexp.MustCompile(`^- \./(\S+)\.(\w+): changed from \w+\[(.*)\] to `)
	constraint  = regexp.MustCompile(` (comparable|any)\b`)
)

// breakingChanges gives the changes between two copies of the module that could break another program.
func breakingChanges(t *testing.T, before, after string) []string {
	t.Helper()
	changes := apidiff(t, before, after, nil)

	// apidiff looks no further into a type whose constraints have changed, so it is also shown an instance.
	instances := map[string]string{}
	for _, change := range changes {
		if found := genericType.FindStringSubmatch(change); found != nil && harmless(change) {
			dir, name, ints := found[1], found[2], strings.Repeat("int,", strings.Count(found[3], ",")+1)
			instances[filepath.Join(dir, name+"_instance.go")] = fmt.Sprintf("package %s; type %sOfInts %[2]s[%s]", filepath.Base(dir), name, ints)
		}
	}
	if len(instances) > 0 {
		changes = apidiff(t, before, after, instances)
	}
	return slices.DeleteFunc(changes, harmless)
}

// harmless reports whether a signature named an internal type, which other
// programs cannot do, or has only had comparable widened to any.
func harmless(change string) bool {
	found := changed.FindStringSubmatch(change)
	if found == nil {
		return false
	}
	from, to := found[1], found[2]
	widened := !strings.Contains(to, " comparable") && constraint.ReplaceAllString(from, "") == constraint.ReplaceAllString(to, "")
	return widened || strings.Contains(from, module+"/internal/")
}

// apidiff gives the incompatible changes, as if both copies also had the added files.
func apidiff(t *testing.T, before, after string, added map[string]string) []string {
	t.Helper()
	files := map[string]string{}
	for name, text := range added {
		files[name] = testbed.WriteTemp(t, "added.go", []byte(text))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": files})
	testbed.Must(t, err)
	env := "GOFLAGS=-overlay=" + testbed.WriteTemp(t, "overlay.json", overlay)

	tool := outputOf(t, testbed.Path("."), "go", "tool", "-modfile", "scripts/apidiff.mod", "-n", "apidiff")
	saved := filepath.Join(t.TempDir(), "api")
	outputOf(t, before, "env", env, tool, "-m", "-w", saved, module)
	report := outputOf(t, after, "env", env, tool, "-m", "-incompatible", saved, module)
	return strings.FieldsFunc(report, func(r rune) bool { return r == '\n' })
}

func outputOf(t *testing.T, dir string, command ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &complaints)
	}
	return strings.TrimSpace(string(output))
}
