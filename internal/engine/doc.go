// Package engine runs the games that authors define with package games. [Of] gives a [Game], which starts a [Match].
//
// These always hold:
//
//   - A [Deal] and the moves decide a match. The rules draw from one random stream, and the
//     computer draws from a stream for each seat, so its choices never change the dice.
//   - The rules are given only legal moves. A refused move changes nothing and draws nothing.
//   - Moves and views pass as JSON, and a move is stored in the game's own spelling.
//   - A game's panic passes through a Match. The caller turns it into a [BrokenError] with [Recover].
//
// The package has no store, no goroutine and no clock.
package engine
