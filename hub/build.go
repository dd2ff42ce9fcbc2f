package hub

// A page reloads when a welcome names another build. But a page of the first release cannot start
// from a mix of two builds' files, which is what a balancer would give it. So no build is named
// until the last node of that release has gone, and open pages play on as they are.

// lookForFirstRelease asks the store only until it has once found no such node.
func (h *Hub) lookForFirstRelease() {
	if !h.firstReleaseGone.Load() {
		// No node has a game without a name, so only one that does not state its games may have it.
		found, err := h.store.OthersMayHave("")
		h.firstReleaseGone.Store(err == nil && !found)
	}
}

func (h *Hub) welcomeBuild() string {
	if !h.firstReleaseGone.Load() {
		return ""
	}
	return h.site.Build
}
