package actor

import (
	"errors"
	"slices"
	"sync"
)

// ErrGone means that an actor has left memory. Its journal may live on in the store.
var ErrGone = errors.New("it has left memory")

// maxNews bounds the tasks behind which news from other nodes may wait.
const maxNews = 1024

// Task is work for an actor's goroutine.
type Task struct {
	Do func() error
	// Done, if given, gets the outcome. It must not block.
	Done func(error)
	// CanWait puts the task behind every task that cannot, as with all that spectators do.
	CanWait bool
}

func (t Task) finish(err error) {
	if t.Done != nil {
		t.Done(err)
	}
}

// inbox never makes a sender wait. It is bounded all the same: a connection has
// one request in flight, and news from other nodes is dropped past maxNews.
type inbox struct {
	mu            sync.Mutex
	urgent, later []Task
	current       Task
	taken         bool // a goroutine is taking tasks
	closed        bool
}

func (in *inbox) queueOf(t Task) *[]Task {
	if t.CanWait {
		return &in.later
	}
	return &in.urgent
}

// add queues a task. If it reports true, the caller must see that a goroutine takes tasks.
func (in *inbox) add(t Task) (wasIdle bool) {
	in.mu.Lock()
	if in.closed {
		in.mu.Unlock()
		t.finish(ErrGone)
		return false
	}
	defer in.mu.Unlock()
	queue := in.queueOf(t)
	*queue = append(*queue, t)
	wasIdle, in.taken = !in.taken, true
	return wasIdle
}

func (in *inbox) hasRoomForNews(t Task) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return len(*in.queueOf(t)) < maxNews
}

// take gives the next task's work, and the caller must then call finish. After nil the inbox is another goroutine's.
func (in *inbox) take() (work func() error, closed bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch {
	case len(in.urgent) > 0:
		in.current = pop(&in.urgent)
	case len(in.later) > 0:
		in.current = pop(&in.later)
	default:
		in.taken = false
	}
	return in.current.Do, in.closed
}

func pop(queue *[]Task) Task {
	tasks := *queue
	first := tasks[0]
	tasks[0] = Task{}
	*queue = tasks[1:]
	if len(tasks) == 1 {
		*queue = tasks[:0] // so that an actor with one task at a time allocates nothing
	}
	return first
}

func (in *inbox) finish(err error) {
	in.mu.Lock()
	t := in.current
	in.current = Task{}
	in.mu.Unlock()
	t.finish(err)
}

// close turns down every task, even one that the actor is stuck in.
func (in *inbox) close() {
	in.mu.Lock()
	tasks := slices.Concat([]Task{in.current}, in.urgent, in.later)
	in.current, in.urgent, in.later = Task{}, nil, nil
	in.closed = true
	in.mu.Unlock()
	for _, t := range tasks {
		t.finish(ErrGone)
	}
}
