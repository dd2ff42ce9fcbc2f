package store

import "time"

// Reckoning tells the store's time without asking, from one of its answers and this node's monotonic clock.
type Reckoning struct {
	said  int64
	heard time.Time
}

// At gives the store's time at a moment on this node.
func (r Reckoning) At(moment time.Time) int64 { return r.said + moment.Sub(r.heard).Milliseconds() }

// Corrected takes in the time in an answer that has just come. The store read its clock at some
// moment since it was asked, and a reckoning that agrees with that stays. So a slow answer
// cannot turn time back, and yet a store whose clock is set, either way, is followed.
func (r Reckoning) Corrected(said int64, asked time.Time) Reckoning {
	if now := time.Now(); r.heard.IsZero() || said < r.At(asked) || said > r.At(now) {
		return Reckoning{said, now}
	}
	return r
}
