// Package table is the state of a room: its seats, its match, its [Clock], its [Hosting] and its [Origin].
// In this package "table" means that state and nothing else.
//
// A [Table] changes only by [Table.Apply]. Its other methods decide which [Event] a request calls for, or
// write a frame. A method that answers a request gives an event, a refusal, or neither when there is nothing
// to change. The package has no store or socket, reads no clock, and is told who is online.
//
// # Events
//
//   - Starts, timeouts and the computer's moves are events like any other. Who is online is not stored.
//   - The event that starts a match holds the whole table and replaces all before it, so loading a room costs at most one match.
//   - Each event has a version. An event of a later version is [ErrNewer], and any other that makes no sense is [ErrDamaged].
//   - The stored types are this package's and package record's, never the protocol's.
//
// # Time
//
// A clock runs from the store's stamp on an entry, so it is the same on every node, whatever the node's own clock says.
//
//   - A bank is stored as of the start of its seat's decision. To give a decision's time back is to move its start.
//   - After an outage, the decision at hand starts afresh. A decision of days does not, but gets an hour if it ran out during the outage.
//   - Nobody loses on time until each player's node has confirmed that it was up at the deadline.
//     A node that is slow to confirm counts as having had an outage.
//   - The event for a timeout says only that the clock ran out. Applying it makes the default moves, stand-ins or forfeits,
//     or aborts or abandons the match.
//   - Only a player's own node knows their lag. So a timeout waits for the most that could be forgiven, and a move that is
//     too late for its own connection waits for that timeout.
//
// A game's wait takes the place of the clock while it runs, and follows the same rules for outages and for a move that is late.
// Its end is an event of its own, which is no timeout.
//
// # Between matches
//
// What a match leaves to a player is in their seat, or in [Carrying] once they have left. A continuous table starts its own matches.
// Its seats change hands during a match, so whoever has a seat need not be the one who plays, or played, in it.
//
// # Offers
//
// An offer of a draw or a takeback is an event, but not a step of the match. The last agreement brings the step.
//
// # Hosts and absences
//
// A removal is an event, so each node sends out its own connections as it applies the event.
// Who is absent, and since when, is not part of the table: each request comes with [Absences].
package table
