package hub

import "github.com/parlor/parlor/internal/protocol"

type dev struct{}

func (h *Hub) configureDev(Config) error { return nil }

func (d *dev) broken(protocol.Breakage) {}
