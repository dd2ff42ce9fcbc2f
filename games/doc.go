// Package games says what a game is.
//
// An author writes a [State], describes it in a [Def] and calls [Define]. The
// server does the rest: sockets, JSON, clocks, storage and records. Each further
// interface here, such as [Scorer] or [Defaulter], is a power that a state may add.
//
// A game must keep these rules, which package gametest checks:
//
//   - A state is pure. The same [Rand] and the same moves always give the same match, because
//     that is how the server loads a match, and how anyone verifies its record.
//   - A view is the only way out of a game, so a view must hold nothing that its viewer may not know.
//   - Any change to how a record replays needs a new Version, with the old rules in Earlier.
//     The server refuses to go on with a match whose views no longer replay as they were shown.
package games
