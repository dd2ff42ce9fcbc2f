//go:build integration

package bans

import (
	"errors"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestAPardonAndANewBanOutlastARestoreOfRedis(t *testing.T) {
	t.Parallel()
	server := testbed.StartRedis(t)
	first, _ := follow(t, storetest.Join(t, server))
	second, _ := follow(t, storetest.Join(t, server))
	testbed.Must(t, first.Add("ada", 0))
	testbed.Eventually(t, "the other node to have the ban", func() bool { return second.Has("ada") })
	restore := storetest.BackUp(t, server)
	testbed.Must(t, errors.Join(second.Remove("ada"), first.Add("lin", 0)))

	restore()
	third, _ := follow(t, storetest.Join(t, server))

	testbed.Eventually(t, "the rulings to be written back", func() bool {
		lines, _ := first.store.Lines(index, store.Range{})
		return len(lines) == 2 && strings.HasSuffix(lines[0], " null") && strings.HasPrefix(lines[1], "lin ")
	})
	for _, list := range []*List{first, second, third} {
		testbed.Eventually(t, "each node to have both", func() bool { return !list.Has("ada") && list.Has("lin") })
	}
}
