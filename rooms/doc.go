// Package rooms runs the rooms of a server. It is for package hub.
//
// A room is a pure table, which one goroutine at a time works on (package actor), and whose truth is its journal:
//
//	request → decide → event → journal → apply → frames
//
// enter.go and requests.go bring requests, commit.go stores events, room.go does what needs no request, and
// viewers.go shows the result. At a large table, pace.go merges the frames that can wait.
//
// # What a room waits for
//
// A room waits for the store and for nothing else. No write to a socket blocks. What spectators ask waits behind
// what players ask, and their frames go out on another goroutine. The computer thinks on a goroutine of its own,
// with its own copy of the match. A panic in a game, or a damaged journal, ends that room alone.
//
// # What follows a match
//
// Every feature is told of a match's end before anyone is shown it, and again whenever the room is loaded (end_of_match.go).
// A running match has a reminder at most 30 s away, so after a crash its record is saved within 30 s. A match that
// has a record is over: if the store has lost the end of its journal, the room ends the match as the record says.
//
// # Finding a player's rooms
//
// A room notes itself in a player's index before it stores their seat (notes.go), and the journal's head says who
// is there now. So a list of rooms is one read of an index and one of heads (places.go). A room is asked only for the
// turn and the clock of a match that was not writing them down, because all its players were present.
//
// # Presence and chat
//
// Who is online, and since when others have been away, is not in the journal: nodes trade it with each read. Each
// node that holds a room keeps its latest chat in memory, and a node that loads the room asks the others for theirs.
// Chat is judged by the table as its node has it, with no read of the store. A witness, which passes between nodes
// as the chat does, remembers who sat or spoke and what was said, in case someone is reported (witness.go).
package rooms
