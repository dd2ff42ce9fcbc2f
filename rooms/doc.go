// Package rooms runs the rooms of a server. It is for package hub; other
// programs need only [Verify].
//
// A room is a pure state machine with a goroutine around it, and its journal is the truth:
//
//	request → decide → event → journal → apply → frames
//
// The state machine is table.go, decide.go and event.go. The goroutine is
// room.go and the files that it calls: journal.go stores and catches up,
// clock.go has the rules for time, lineage.go those for lost writes, and
// frame.go and broadcast.go show the result. Loading a room, following another
// node, a replay and verifying a record all apply the same steps again.
package rooms
