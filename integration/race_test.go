//go:build integration && race

package integration

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

// forgiving notes a test's errors in place of failing it.
type forgiving struct {
	testing.TB
	errors string
}

func (e *forgiving) Errorf(format string, args ...any) { e.errors += fmt.Sprintf(format, args...) }

func TestRaceInTheServerFailsTheTestThatStartedIt(t *testing.T) {
	racy := testbed.PatchedBinary(t, testbed.Path("cmd/parlor/main.go"), map[string]string{
		"func main() {": "func main() {\nn, done := 0, make(chan int)\ngo func() { n++; close(done) }()\nn++\n<-done\n",
	})
	var inner forgiving
	t.Run("a node with a race", func(t *testing.T) {
		inner.TB = t
		testbed.StartNodeAs(&inner, []string{racy})
	})
	wantText(t, inner.errors, "DATA RACE")
}
