package table

import (
	"time"

	"github.com/parlor/parlor/internal/timing"
)

// absentAfter is how long someone must have been gone before the others may act without them.
var absentAfter = timing.Settable("absent", time.Minute)

// Absences says since when people have been gone, at one moment.
type Absences struct {
	Now int64
	// Gap is when the last outage ended. Nobody held up a match before then.
	Gap int64
	// Since has each seated player who is offline, by id, and under its HostKey a host with no connection in the room.
	Since map[string]int64
}

// of gives how long a player, or the host, has been gone.
func (a Absences) of(key string) (gone time.Duration, absent bool) {
	since, absent := a.Since[key]
	if !absent {
		return 0, false
	}
	return time.Duration(max(0, a.Now-since)) * time.Millisecond, true
}

// long reports whether the others may act without this player or host.
func (a Absences) long(key string) bool {
	gone, _ := a.of(key)
	return gone >= absentAfter
}
