package testbed

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// Released is the commit that users run. Today's build must share a Redis with
// it, read what it stored, and keep its API.
const Released = "11ebd02caaddec83d0e78d415194a10ccf1646ff"

// StartReleasedNode is StartNode for the released commit.
func StartReleasedNode(t testing.TB, flags ...string) *Node {
	t.Helper()
	return StartNodeAs(t, []string{ReleasedBinary(t)}, flags...)
}

// ReleasedBinary gives the path of parlor as it was released. A commit never
// changes, so the binary is kept for later runs.
func ReleasedBinary(t testing.TB) string {
	t.Helper()
	buildingReleased.Lock()
	defer buildingReleased.Unlock()
	binary := Path("bin/parlor-" + Released[:7])
	if _, err := os.Stat(binary); err != nil {
		// Another test process must not find half a binary.
		partial := fmt.Sprint(binary, ".", os.Getpid())
		Must(t, run(ReleasedSource(t), nil, "go", "build", "-buildvcs=false", "-o", partial, "./cmd/parlor"))
		Must(t, os.Rename(partial, binary))
	}
	return binary
}

var buildingReleased sync.Mutex

// ReleasedSource gives a directory with the files of the released commit.
func ReleasedSource(t testing.TB) string {
	t.Helper()
	archive, dir := filepath.Join(t.TempDir(), "released.tar"), t.TempDir()
	if err := run(Path("."), nil, "git", "archive", "--output", archive, Released); err != nil {
		t.Fatalf("%v\nA shallow clone lacks the released commit; `make tools` fetches it.", err)
	}
	Must(t, run(dir, nil, "tar", "-xf", archive))
	return dir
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
