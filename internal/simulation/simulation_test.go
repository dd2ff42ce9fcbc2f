package simulation

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9/logging"
	"pgregory.net/rapid"
)

// hangsAfter is real time.
const hangsAfter = 2 * time.Minute

var showSteps = flag.Bool("steps", false, "print each step as it is taken")

// TestMain makes a plain run short, and always of the same plans. The command line overrides that.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.checks": "10", "rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	logging.Disable()       // go-redis reports each refused connection
	debug.SetGCPercent(400) // each call of a script makes a Lua interpreter
	os.Exit(m.Run())
}

func TestDirectory(t *testing.T) { simulate(t, false) }
func TestRedis(t *testing.T)     { simulate(t, true) }

// step is an action, and the seed of its details. So a plan can lose a step, and the other steps stay much the same.
type step struct {
	action action
	seed   uint64
}

// GoString keeps rapid's log of a plan short.
func (s step) GoString() string { return s.action.name }

func simulate(t *testing.T, onRedis bool) {
	var choices []action
	for _, a := range slices.Concat(deeds, faults) {
		if a.only == anyStore || (a.only == redisOnly) == onRedis {
			choices = append(choices, slices.Repeat([]action{a}, a.weight)...)
		}
	}
	steps := rapid.Custom(func(t *rapid.T) step { return step{choices[uniform(t)%len(choices)], uint64(uniform(t))} })
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		nodes := 1
		if onRedis {
			nodes = rapid.IntRange(2, 3).Draw(t, "nodes")
		}
		// Short lists make a long plan that can still shrink to nothing.
		plan := slices.Concat(rapid.SliceOfN(rapid.SliceOf(steps), 12, 12).Draw(t, "plan")...)
		var story []string
		var failure error
		watchdog := time.AfterFunc(hangsAfter, func() {
			debug.SetTraceback("all")
			panic(fmt.Sprintf("a run hangs; see this package's doc, and look for a goroutine that is not durable. Its plan: %#v", plan))
		})
		defer watchdog.Stop()
		rapid.SyncTest(t, func(*rapid.T) { story, failure = run(dir, onRedis, nodes, plan) })
		// Libraries pool timers and channels, which no other bubble may use. Two collections empty the pools.
		runtime.GC()
		runtime.GC()
		if failure != nil {
			// The error has no detail, since rapid shrinks only a failure that repeats word for word.
			t.Logf("%s\n%v", strings.Join(story, "\n"), failure)
			rule, _, _ := strings.Cut(failure.Error(), ":")
			t.Fatalf("broken: %s", rule)
		}
	})
}

// uniform draws a number bit by bit, since rapid's own numbers favour the ends of their range.
func uniform(t *rapid.T) (n int) {
	for range 12 {
		n *= 2
		if rapid.Bool().Draw(t, "bit") {
			n++
		}
	}
	return n
}

// broken is the panic with which a run ends at the first rule that does not hold.
type broken struct{ error }

func fail(format string, args ...any) { panic(broken{fmt.Errorf(format, args...)}) }

func must(err error) {
	if err != nil {
		fail("the simulation cannot go on: %w", err)
	}
}

func run(dir string, onRedis bool, nodes int, plan []step) (story []string, failure error) {
	w := newWorld(dir, onRedis, nodes)
	defer func() {
		cause := recover()
		story = w.story.read()
		w.close()
		if b, ok := cause.(broken); ok {
			failure = b.error
		} else if cause != nil {
			failure = fmt.Errorf("a panic: %v\n%s", cause, debug.Stack())
		}
	}()
	w.mend()
	for _, s := range plan {
		w.reseed(s.seed)
		w.take(s.action)
	}
	w.take(action{name: "the end", do: theEnd})
	return nil, nil
}
