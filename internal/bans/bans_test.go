package bans

import (
	"errors"
	"strconv"
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/testbed"
)

func TestOnlyBansThatHoldCountTowardTheLimit(t *testing.T) {
	s, err := embedded.Open(t.TempDir(), store.Config{})
	testbed.Must(t, err)
	defer s.Close()
	list := List{Store: s, OnChange: func() {}}
	testbed.Must(t, list.change(func(all ends) {
		for i := range maxBans - 1 {
			all[strconv.Itoa(i)] = 0
		}
		all["long over"] = 1
	}))
	testbed.Must(t, list.Add("last", 0))
	testbed.Must(t, list.Add("last", 0))
	if err := list.Add("one more", 0); !errors.Is(err, errFull) || list.Has("one more") {
		t.Fatalf("a ban too many gives %v", err)
	}
}
