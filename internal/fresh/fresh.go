// Package fresh lets a crowd share a read without anyone getting an old answer.
package fresh

import (
	"sync"
	"time"
)

// Read gives each caller the result of a read that began after they asked. Those who wait together share one.
// Its zero value is ready for use.
type Read[T any] struct {
	init sync.Once
	// turn is full while someone uses the other fields. A channel serves its waiters in order.
	turn  chan struct{}
	began time.Time
	value T
	err   error
}

// Get calls read unless a call for someone else will do, and no sooner than rest after the last began.
func (r *Read[T]) Get(rest time.Duration, read func() (T, error)) (T, error) {
	asked := time.Now()
	r.init.Do(func() { r.turn = make(chan struct{}, 1) })
	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	if r.began.Before(asked) {
		time.Sleep(time.Until(r.began.Add(rest)))
		r.began = time.Now()
		r.value, r.err = read()
	}
	return r.value, r.err
}
