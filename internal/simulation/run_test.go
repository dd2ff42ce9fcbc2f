package simulation

import (
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

// hangsAfter is real time.
const hangsAfter = 2 * time.Minute

var showSteps = flag.Bool("steps", false, "print each step as it is taken")

// setting is what a run begins with. Nothing is written to dir, which only names the directory in memory.
type setting struct {
	dir     string
	onRedis bool
	nodes   int
}

// failure is a run that broke a rule. Its cause is the rule, a colon and the details.
type failure struct {
	story []string
	cause string
}

func (f *failure) String() string {
	return "the steps:\n" + strings.Join(f.story, "\n") + "\nBROKEN " + f.cause
}

// broken is the panic with which a run ends at the first rule that does not hold.
type broken struct{ error }

func fail(format string, args ...any) { panic(broken{fmt.Errorf(format, args...)}) }

func must(err error) {
	if err != nil {
		fail("the simulation cannot go on: %w", err)
	}
}

// run takes the steps of a plan in a new world, inside a bubble. Only one run can go on at a time.
func (s setting) run(bubble func(inside func()), plan []step) (f *failure) {
	watchdog := time.AfterFunc(hangsAfter, func() {
		debug.SetTraceback("all")
		panic(fmt.Sprintf("a run hangs; see this package's doc, and look for a goroutine that is not durable. Its plan: %#v", plan))
	})
	defer watchdog.Stop()
	bubble(func() {
		w := newWorld(s)
		defer w.close()
		defer func() {
			switch cause := recover().(type) {
			case nil:
			case broken:
				f = &failure{w.story.read(), cause.Error()}
			default:
				f = &failure{w.story.read(), fmt.Sprintf("a panic: %v\n%s", cause, debug.Stack())}
			}
		}()
		w.mend()
		for _, s := range plan {
			w.reseed(s.seed)
			w.take(s.action)
		}
	})
	// Libraries pool timers and channels, which no other bubble may use. Two collections empty the pools.
	runtime.GC()
	runtime.GC()
	return f
}
