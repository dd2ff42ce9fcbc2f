package rooms

import (
	"errors"
	"sync"
)

// errGone means that a room's goroutine has ended. The room may live on in the store.
var errGone = errors.New("the room has left memory")

// task is work for a room's goroutine.
type task struct {
	do func() error
	// done, if given, gets the outcome. It must not block.
	done func(error)
}

func (t task) finish(err error) {
	if t.done != nil {
		t.done(err)
	}
}

// inbox never makes a sender wait. It is bounded all the same: a connection has
// one request in flight, and news from other nodes is dropped past maxNews.
type inbox struct {
	wake chan struct{}

	// Guarded by mu.
	mu     sync.Mutex
	tasks  []task
	closed bool
}

const maxNews = 1024

func (in *inbox) post(t task) {
	in.mu.Lock()
	closed := in.closed
	if !closed {
		in.tasks = append(in.tasks, t)
	}
	in.mu.Unlock()
	if closed {
		t.finish(errGone)
		return
	}
	select {
	case in.wake <- struct{}{}:
	default:
	}
}

func (in *inbox) crowded() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return len(in.tasks) >= maxNews
}

// take waits for tasks. It reuses the slice of those already done.
func (in *inbox) take(done []task) []task {
	clear(done)
	<-in.wake
	in.mu.Lock()
	defer in.mu.Unlock()
	tasks := in.tasks
	in.tasks = done[:0]
	return tasks
}

func (in *inbox) close() {
	in.mu.Lock()
	tasks := in.tasks
	in.tasks, in.closed = nil, true
	in.mu.Unlock()
	for _, t := range tasks {
		t.finish(errGone)
	}
}
