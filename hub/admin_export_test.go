package hub

// SetAdminPage spares a test hundreds of connections.
func (h *Hub) SetAdminPage(size int) { h.admin.pageSize = size }
