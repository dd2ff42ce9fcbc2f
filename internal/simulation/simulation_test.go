package simulation

import (
	"flag"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9/logging"
	"pgregory.net/rapid"
)

// TestMain makes a plain run short, and always of the same plans. The command line overrides that.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.checks": "10", "rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	logging.Disable()       // go-redis reports each refused connection
	debug.SetGCPercent(400) // each call of a script makes a Lua interpreter
	flag.Parse()
	if !*thorough { // goroutines that take turns waste less, and a seed repeats more often
		runtime.GOMAXPROCS(1)
	}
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
	s := setting{dir: t.TempDir(), onRedis: onRedis, nodes: 1}
	// Goroutines are not scheduled the same way twice, so rapid's last run of a plan may pass.
	var last *failure
	t.Cleanup(func() {
		if last != nil {
			t.Log(last)
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		if onRedis {
			s.nodes = rapid.IntRange(2, 3).Draw(t, "nodes")
		}
		// Short lists make a long plan that can still shrink to nothing.
		plan := slices.Concat(rapid.SliceOfN(rapid.SliceOf(steps), 12, 12).Draw(t, "plan")...)
		bubble := func(inside func()) { rapid.SyncTest(t, func(*rapid.T) { inside() }) }
		if f := s.run(bubble, append(plan, step{action: action{name: "the end", do: theEnd}})); f != nil {
			last = f
			// Rapid shrinks only a failure that repeats word for word.
			rule, _, _ := strings.Cut(f.cause, ":")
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
