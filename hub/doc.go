// Package hub is a Parlor server as an [http.Handler]: the page, the HTTP API,
// and the WebSocket by which players meet in rooms.
//
// [Open] starts a node from a [Config]. The other methods of [Hub] are the admin's: they list, arrange, close,
// ban and erase. Tell their errors apart with [errors.Is] and [ErrNotFound], [ErrInvalid] and [ErrUnavailable].
package hub
