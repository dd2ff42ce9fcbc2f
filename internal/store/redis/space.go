package redis

import (
	"cmp"

	"github.com/parlor/parlor/internal/store"
)

// Space implements [store.Store]. It is that of the fullest master, a few seconds ago.
func (s *Store) Space() store.Space { return *s.space.Load() }

// fullest takes a master with no maxmemory to have its machine's memory.
func fullest(masters []info) (worst store.Space) {
	for _, master := range masters {
		space := store.Space{
			Used:     master.number("used_memory"),
			Capacity: cmp.Or(master.number("maxmemory"), master.number("total_system_memory")),
		}
		if space.Share() > worst.Share() {
			worst = space
		}
	}
	return worst
}
