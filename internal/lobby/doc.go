// Package lobby shows who is online, who waits for a match, and the public rooms and tournaments.
//
//   - A node builds the lobby at most once a second, for all its viewers together, and only while it has a viewer.
//   - In a cluster each node gives the store its own best rooms, and a lobby is the best of all those.
//   - A subscriber waits for the next message in proportion to the size of the last, which only a busy lobby makes noticeable.
//   - A whole lobby may be dropped for a slow connection. A list of changes builds on the last message, so it never is.
package lobby
