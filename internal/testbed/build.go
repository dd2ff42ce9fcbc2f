package testbed

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
)

// waitPrefix begins the variables that internal/timing reads in these builds.
const waitPrefix = "TEST_WAIT_"

// Binary gives the path of parlor, built once for the test binary. Under
// `go test -race` it has the race detector too, and a race fails the test that started it.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := buildOnce()
	Must(t, err)
	return binary
}

var buildOnce = sync.OnceValues(func() (string, error) {
	binary := Path("bin/test/parlor") // it calls itself by its file's name
	if detectsRaces() {
		binary = Path("bin/test-race/parlor")
	}
	return binary, build(binary, nil)
})

// PlainBinary is [Binary] with no race detector, for a test that measures memory or CPU.
func PlainBinary(t testing.TB) string {
	t.Helper()
	if !detectsRaces() {
		return Binary(t)
	}
	binary, err := buildPlainOnce()
	Must(t, err)
	return binary
}

var buildPlainOnce = sync.OnceValues(func() (string, error) {
	binary := Path("bin/test/parlor")
	return binary, build(binary, nil, "-race=false")
})

// PatchedBinary builds parlor, with env set, as if texts in one source file
// were replaced. The file stays as it is.
func PatchedBinary(t testing.TB, file string, changes map[string]string, env ...string) string {
	t.Helper()
	patched := WriteTemp(t, "patched", []byte(adapt(t, file, changes)))
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{file: patched}})
	Must(t, err)
	binary := filepath.Join(t.TempDir(), "parlor")
	Must(t, build(binary, env, "-overlay", WriteTemp(t, "overlay.json", overlay)))
	return binary
}

func build(binary string, env []string, flags ...string) error {
	// Leaving out the debugger's tables makes linking quicker.
	const linking = "-ldflags=-w -X github.com/parlor/parlor/internal/timing.prefix=" + waitPrefix
	command := []string{"go", "build", "-o", binary, linking}
	if detectsRaces() {
		env = append([]string{"GOFLAGS=-race " + os.Getenv("GOFLAGS")}, env...)
	}
	return run(Path("."), env, slices.Concat(command, flags, []string{"./cmd/parlor"})...)
}

func detectsRaces() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// run runs a command in dir, with env added. Its output is part of the error.
func run(dir string, env []string, command ...string) error {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}
