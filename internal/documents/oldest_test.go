package documents

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
)

func TestTheOldestAgeIsThatOfWhatWouldBePrunedFirst(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, shared store.Store) {
		storetest.Same(t, "the age in an empty store", storetest.Got(OldestAge(shared)), time.Duration(0))
		for key, age := range map[string]time.Duration{"new": time.Hour, "old": 50 * time.Hour} {
			storetest.Got(Update(Store{Store: shared}, key, setTo(1, shared.Now()-age.Milliseconds())))
		}
		storetest.Same(t, "the age", storetest.Got(OldestAge(shared)).Round(time.Hour), 50*time.Hour)
	})
}
