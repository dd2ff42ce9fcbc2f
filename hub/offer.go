package hub

type offer struct{}

func (h *Hub) configureOffer(Config) error { return nil }
