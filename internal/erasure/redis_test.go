//go:build integration

package erasure

import (
	"slices"
	"testing"

	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestAnErasureThatRedisHasLostIsCarriedOutAgainByAnotherNode(t *testing.T) {
	t.Parallel()
	server := testbed.StartRedis(t)
	asked, other := start(t, storetest.Join(t, server)), start(t, storetest.Join(t, server))
	restore := storetest.BackUp(t, server)
	testbed.Must(t, asked.Erase("ada"))
	mark := storetest.Got(asked.marks.Of([]string{"ada"}))
	testbed.Eventually(t, "the other node to hear", func() bool { return len(other.marks.lastHour()) > 0 })
	asked.stop()

	restore()

	testbed.Eventually(t, "the erasure", func() bool { return slices.Contains(other.stepsWithin(0), "erase ada") })
	storetest.Same(t, "the mark that a new node finds", storetest.Got(NewMarks(storetest.Join(t, server)).Of([]string{"ada"})), mark)
}
