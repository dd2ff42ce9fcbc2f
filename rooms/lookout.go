package rooms

import "math"

// storedSeq reads how far a room's journal has got, off the room's goroutine. Without it a spectator who comes from
// another node could be shown an older state than they have seen there. A room that is not in memory needs no such read.
func (h *House) storedSeq(code string) int64 {
	h.mu.Lock()
	r := h.rooms[code]
	h.mu.Unlock()
	if r == nil {
		return 0
	}
	seq, _ := r.lookout.Get(0, func() (int64, error) {
		if entries, err := h.store.Read(code); err == nil && len(entries) > 0 {
			return entries[len(entries)-1].Seq, nil
		}
		return math.MaxInt64, nil // so the room reads for itself, and reports the cause
	})
	return seq
}
