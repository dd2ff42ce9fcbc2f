package webhooks

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

// The wait after a failure doubles from firstRetry, and is never longer than lastRetry.
const firstRetry, lastRetry = time.Second, time.Hour

// busyError is a failure after which the receiver has asked to be left alone for a while.
type busyError struct {
	error
	wait time.Duration
}

// retryAfter reads either form of the header Retry-After. It is 0 if there is none that can be read.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	seconds, _ := strconv.ParseUint(value, 10, 32) // which gives its largest for a number that is too large
	return time.Duration(seconds) * time.Second
}

// retryIn gives the wait after so many tries, of which the last failed with err.
// Up to a fifth is added at random, so that events that failed together do not come back together.
func retryIn(tries int, err error) time.Duration {
	wait := min(firstRetry<<min(tries-1, 20), lastRetry*5/6)
	if busy, ok := errors.AsType[busyError](err); ok {
		wait = max(wait, min(busy.wait, lastRetry))
	}
	return min(wait+rand.N(wait/5), lastRetry)
}
