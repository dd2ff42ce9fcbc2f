package hub

type admin struct{}

func (h *Hub) configureAdmin(Config) error { return nil }

func (h *Hub) startAdmin() {}
