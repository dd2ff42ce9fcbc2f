package webhooks

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/parlor/parlor/internal/jobs"
)

// longestRetry is the longest wait after a failure.
const longestRetry = time.Hour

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
func retryIn(tries int, err error) time.Duration {
	wait := jobs.Backoff(tries, longestRetry)
	if busy, ok := errors.AsType[busyError](err); ok && busy.wait > 0 {
		asked := min(busy.wait, longestRetry)
		wait = max(wait, asked+rand.N(asked/5+1)) // so that events that were put off together do not come back together
	}
	return min(wait, longestRetry)
}
