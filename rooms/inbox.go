package rooms

import (
	"errors"
	"slices"
	"sync"
)

// errGone means that a room has stopped. The room may live on in the store.
var errGone = errors.New("the room has left memory")

// maxNews bounds the tasks behind which news from other nodes may wait.
const maxNews = 1024

// task is work for a room's goroutine.
type task struct {
	do func() error
	// done, if given, gets the outcome. It must not block.
	done func(error)
	// canWait puts it behind every task that cannot, as with all that spectators do.
	canWait bool
}

func (t task) finish(err error) {
	if t.done != nil {
		t.done(err)
	}
}

// inbox never makes a sender wait. It is bounded all the same: a connection has
// one request in flight, and news from other nodes is dropped past maxNews.
type inbox struct {
	// staff gives the room a goroutine, which takes tasks until there are none.
	staff func()

	// Guarded by mu.
	mu            sync.Mutex
	urgent, later []task
	current       task
	staffed       bool
	closed        bool
}

func (in *inbox) queueOf(t task) *[]task {
	if t.canWait {
		return &in.later
	}
	return &in.urgent
}

func (in *inbox) post(t task) {
	if in.add(t) {
		in.staff()
	}
}

// add is post for a caller who, if it is true, must see that the room runs.
func (in *inbox) add(t task) (wasIdle bool) {
	in.mu.Lock()
	closed, staffed := in.closed, in.staffed
	if queue := in.queueOf(t); !closed {
		*queue, in.staffed = append(*queue, t), true
	}
	in.mu.Unlock()
	if closed {
		t.finish(errGone)
	}
	return !closed && !staffed
}

// postNews is false if it dropped the task.
func (in *inbox) postNews(t task) bool {
	in.mu.Lock()
	fits := len(*in.queueOf(t)) < maxNews
	in.mu.Unlock()
	if fits {
		in.post(t)
	}
	return fits
}

// take gives the next task's work, and the room must then call finish. After nil the room is another goroutine's.
func (in *inbox) take() func() error {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch {
	case in.closed:
		return func() error { return errAbandoned }
	case len(in.urgent) > 0:
		in.current = pop(&in.urgent)
	case len(in.later) > 0:
		in.current = pop(&in.later)
	default:
		in.staffed = false
	}
	return in.current.do
}

func pop(queue *[]task) (first task) {
	q := *queue
	first, q[0] = q[0], task{}
	if *queue = q[1:]; len(q) == 1 {
		*queue = q[:0] // so that a room with one task at a time allocates nothing
	}
	return first
}

func (in *inbox) finish(err error) {
	in.mu.Lock()
	t := in.current
	in.current = task{}
	in.mu.Unlock()
	t.finish(err)
}

// close turns down every task, even one that the room is stuck in.
func (in *inbox) close() {
	in.mu.Lock()
	tasks := slices.Concat([]task{in.current}, in.urgent, in.later)
	in.current, in.urgent, in.later, in.closed = task{}, nil, nil, true
	in.mu.Unlock()
	for _, t := range tasks {
		t.finish(errGone)
	}
}
