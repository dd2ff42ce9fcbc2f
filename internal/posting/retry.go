package posting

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

// retryAfter reads either form of the header Retry-After. It is 0 if there is none that can be read.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	seconds, _ := strconv.ParseUint(value, 10, 32) // which gives its largest for a number that is too large
	return time.Duration(seconds) * time.Second
}

// RetryIn gives the wait after so many tries, of which the last failed with err.
func RetryIn(tries int, err error) time.Duration {
	wait := jobs.Backoff(tries, longestRetry)
	if busy, ok := errors.AsType[StatusError](err); ok && busy.Wait > 0 {
		asked := min(busy.Wait, longestRetry)
		wait = max(wait, asked+rand.N(asked/5+1)) // so that jobs that were put off together do not come back together
	}
	return min(wait, longestRetry)
}
