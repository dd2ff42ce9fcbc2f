// Package rooms runs the rooms of a server. It is for package hub; other
// programs need only [Verify].
//
// A room is a pure table (internal/table), which one goroutine at a time works on,
// and whose truth is its journal (internal/journal):
//
//	request → decide → event → journal → apply → frames
//
// requests.go and enter.go bring requests, room.go is the loop, replica.go stores
// events, and broadcast.go shows the result. alarm.go wakes a room that is in
// memory, and due.go one that is not.
package rooms
