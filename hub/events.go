package hub

// Ending is a match that has ended.
type Ending struct{}

type events struct{}

func (h *Hub) configureEvents(Config) error { return nil }
