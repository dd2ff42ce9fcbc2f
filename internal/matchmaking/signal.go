package matchmaking

import "time"

// signal wakes one goroutine. Sending never blocks, even on a nil signal.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func (s signal) await(limit time.Duration) {
	select {
	case <-s:
	case <-time.After(limit):
	}
}
