package rooms

import (
	"runtime"
	"slices"
	"sync"
)

const (
	// maxWaitingLines bounds the chat that waits for a large audience.
	maxWaitingLines = 256
	// leastShare is the least number of spectators that is worth a goroutine of its own.
	leastShare = 500
)

// delivery is one encoded message for many spectators.
type delivery struct {
	to      []*Visit
	message []byte
	deliver func(*Visit, []byte)
}

// audience writes to a room's spectators, so that no player waits for them. The
// latest state goes ahead of all chat. It has a goroutine only while there is something to write.
type audience struct {
	running sync.WaitGroup

	// Guarded by mu.
	mu    sync.Mutex
	state *delivery
	lines []*delivery
	busy  bool
}

// show replaces a state that has not gone out yet.
func (a *audience) show(to []*Visit, state []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.state = &delivery{to, state, (*Visit).deliverState}
	a.start()
}

func (a *audience) say(to []*Visit, line []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.lines) < maxWaitingLines {
		a.lines = append(a.lines, &delivery{to, line, (*Visit).deliverChat})
		a.start()
	}
}

func (a *audience) start() {
	if !a.busy {
		a.busy = true
		a.running.Go(a.run)
	}
}

func (a *audience) run() {
	for d := a.next(); d != nil; d = a.next() {
		var shares sync.WaitGroup
		for part := range slices.Chunk(d.to, max(leastShare, len(d.to)/runtime.GOMAXPROCS(0)+1)) {
			shares.Go(func() {
				for _, v := range part {
					d.deliver(v, d.message)
				}
			})
		}
		shares.Wait()
	}
}

func (a *audience) next() (d *delivery) {
	a.mu.Lock()
	defer a.mu.Unlock()
	d, a.state = a.state, nil
	if d == nil && len(a.lines) > 0 {
		d = a.lines[0]
		a.lines = slices.Delete(a.lines, 0, 1)
	}
	a.busy = d != nil
	return d
}

func (a *audience) wait() { a.running.Wait() }
