package hub

type accounts struct{}

func (h *Hub) configureAccounts(Config) error { return nil }
