package erasure

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// node is an eraser that notes each step that it has others take.
type node struct {
	*Eraser
	marks *Marks
	stop  func()

	// Guarded by mu.
	mu     sync.Mutex
	steps  []string
	errors map[string]error // for the next time that a step is taken
}

func start(t *testing.T, s store.Store) *node {
	n, runner := &node{marks: NewMarks(s), errors: map[string]error{}}, jobs.New(jobs.Config{Store: s})
	n.Eraser = NewEraser(Config{
		Store: s, Marks: n.marks, Jobs: runner,
		Leave:   func(player string) error { return n.take("leave " + player) },
		Erase:   func(_ context.Context, mark Mark) error { return n.take("erase " + mark.Player) },
		Rewrite: func(context.Context) error { return n.take("rewrite") },
	})
	runner.Start()
	n.stop = func() { runner.Close(); n.Close() }
	t.Cleanup(n.stop)
	return n
}

func (n *node) take(step string) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	defer delete(n.errors, step)
	n.steps = append(n.steps, step)
	return n.errors[step]
}

// stepsWithin lets time go by, and gives the steps since the last call.
func (n *node) stepsWithin(d time.Duration) (steps []string) {
	time.Sleep(d)
	n.mu.Lock()
	defer n.mu.Unlock()
	steps, n.steps = n.steps, nil
	return steps
}

func play(t *testing.T, test func(t *testing.T, s store.Store, n *node)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		s := storetest.Open(t, dir)
		test(t, s, start(t, s))
	})
}

func TestErasuresHaveASecondPassAndShareARewrite(t *testing.T) {
	play(t, func(t *testing.T, s store.Store, n *node) {
		asked := s.Now() + clockSlack.Milliseconds()
		testbed.Must(t, n.Erase("ada l"))
		storetest.Same(t, "the marks", storetest.Got(NewMarks(s).Of([]string{"kim", "ada l"})), []Mark{{"ada l", asked}})
		storetest.Same(t, "whether what she does next is after her mark", s.Now() > asked, true)
		storetest.Reads(t, "the first steps", n.stepsWithin(time.Second), "[leave ada l erase ada l]")
		testbed.Must(t, n.Erase("lin"))
		n.stepsWithin(0)
		storetest.Reads(t, "the later steps", n.stepsWithin(rewriteEvery+2*time.Minute), "[erase ada l erase lin rewrite]")
	})
}

func TestWhatAnErasureCannotFinishAtOnceIsAJob(t *testing.T) {
	play(t, func(t *testing.T, _ store.Store, n *node) {
		n.errors["leave ada"], n.errors["erase ada"] = store.ErrUnavailable, context.DeadlineExceeded
		storetest.Same(t, "the error when she cannot leave", n.Erase("ada"), store.ErrUnavailable)
		storetest.Same(t, "her marks then", len(storetest.Got(n.marks.Of([]string{"ada"}))), 0)
		testbed.Must(t, n.Erase("ada"))
		storetest.Reads(t, "the first steps", n.stepsWithin(time.Second), "[leave ada leave ada erase ada erase ada]")
		storetest.Reads(t, "the second pass", n.stepsWithin(time.Minute), "[erase ada]")
	})
}

func TestAnErasureThatHasItsMarkIsFinishedAfterACrashAtEachStep(t *testing.T) {
	play(t, func(t *testing.T, s store.Store, n *node) {
		storetest.CrashAtEachStep(t, s, func(step int, doomed store.Store) error {
			ada, crashing := fmt.Sprint("ada", step), start(t, doomed)
			err := crashing.Erase(ada)
			crashing.stop()
			erased := slices.Contains(n.stepsWithin(time.Minute), "erase "+ada)
			storetest.Reads(t, "whether she has a mark and was erased", []bool{len(storetest.Got(n.marks.Of([]string{ada}))) > 0, erased}, fmt.Sprint([]bool{step > 0, step > 0}))
			return err
		})
	})
}

func TestAHolderOfNamesHonoursEachMarkOnceItCan(t *testing.T) {
	play(t, func(t *testing.T, s store.Store, n *node) {
		marks, failure := NewMarks(s), error(nil)
		var check Check
		honoured := func() (players []string) {
			err := marks.Honour(&check, func() []string { return []string{"ada", "lin"} }, func(found []Mark) error {
				for _, mark := range found {
					players = append(players, mark.Player)
				}
				return failure
			})
			storetest.Same(t, "the error", err, failure)
			return players
		}
		unheard := func(player string) {
			testbed.Must(t, s.Write(store.Batch{Documents: []store.Document{{Key: MarkKey(player), Data: []byte(store.Stamp(1))}}}))
		}
		unheard("ada")
		storetest.Reads(t, "the marks at a load", honoured(), "[ada]")
		unheard("lin")
		storetest.Reads(t, "the marks with no news", honoured(), "[]")
		marks.hear(nil)
		storetest.Reads(t, "the marks after a gap", honoured(), "[ada lin]")

		testbed.Must(t, n.Erase("lin"))
		failure = store.ErrUnavailable
		storetest.Reads(t, "the marks after a new one", honoured(), "[lin]")
		failure = nil
		storetest.Reads(t, "the marks after a failure", honoured(), "[lin]")

		later := storetest.Got(marks.Of([]string{"lin"}))
		testbed.Must(t, marks.put(Mark{"lin", 5}))
		storetest.Same(t, "the stored mark after an earlier one is repeated", storetest.Got(NewMarks(s).Of([]string{"lin"})), later)
	})
}
