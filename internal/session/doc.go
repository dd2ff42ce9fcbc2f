// Package session serves a node's WebSockets. A session is one connection of one player.
//
//   - A request comes in through upgrade.go, and its first message must be a hello (hello.go).
//   - A session is in the queue, or in one room, or in neither. Moving on keeps the player's seat; only leave and quit give a seat up.
//   - A session handles one request at a time, so requests take effect in the order sent. Its lock is held from a
//     request's arrival until the answer, which a room may give on another goroutine.
//   - The socket's reader does no work itself. It hands each request to a pooled goroutine, and so keeps a small stack.
//   - A session holds the gate from its handshake until it has closed.
package session
