package limits

import (
	"errors"
	"net/netip"
	"testing"

	"github.com/rs/zerolog"
)

func TestLongMessagesHavePlacesForAnAddressAndForTheNode(t *testing.T) {
	cfg := Config{Rate: 20, PeoplePerAddress: 300}
	l := New(cfg, nil, zerolog.Nop())
	var release func()
	fill := func(from *Address) (held int) {
		for ; held <= maxLongMessages; held++ {
			next, err := l.HoldLongMessage(from)
			if err != nil {
				break
			}
			release = next
		}
		return held
	}
	for range maxLongMessages / maxAddressLongMessages {
		if held := fill(newAddress(netip.Prefix{}, cfg)); held != maxAddressLongMessages {
			t.Fatalf("an address holds %d", held)
		}
	}
	late := newAddress(netip.Prefix{}, cfg)
	for range maxAddressLongMessages {
		if fill(late) != 0 {
			t.Fatal("a full node has a place")
		}
	}
	release()
	if held := fill(late); held != 1 {
		t.Fatalf("one place was freed, and %d were taken", held)
	}
}

func TestALongCheckCountsAsManyRequests(t *testing.T) {
	from := newAddress(netip.Prefix{}, Config{Rate: 20, PeoplePerAddress: 1})
	if first, second := from.AllowCheck(64<<10), from.AllowCheck(64<<10); first != nil || !errors.Is(second, errManyRequests) {
		t.Errorf("two checks give %v and %v", first, second)
	}
}
