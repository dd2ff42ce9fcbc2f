package lobby

import (
	"slices"
	"strconv"
	"testing"

	"github.com/parlor/parlor/internal/protocol"
)

func TestTheBestRoomsAreTheFirstOfAllInOrder(t *testing.T) {
	for _, count := range []int{0, 1, maxRooms, maxRooms + 1, 1000} {
		var all []*protocol.Listing
		for i := range count {
			phase := []string{"waiting", "playing", "finished"}[i%3]
			all = append(all, &protocol.Listing{Room: strconv.Itoa(i * 7919 % 1000), Open: i%31 == 0, Phase: phase, Spectators: i % 11})
		}
		want := slices.SortedFunc(slices.Values(all), compareRooms)[:min(count, maxRooms)]
		if got := best(all); !slices.Equal(got, want) {
			t.Errorf("of %d rooms it picks %s, want %s", count, protocol.Encode(got), protocol.Encode(want))
		}
	}
}
