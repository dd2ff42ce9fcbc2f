package rooms

import (
	"time"

	"github.com/parlor/parlor/internal/table"
)

// A frame grows with its table, and so does the number of changes, so sixty answers would send each of sixty players
// sixty long frames. At a large table a player is therefore shown at once only what concerns them. Other changes are
// merged into a later frame. Spectators are not paced: they share one frame, and a room's big screen is one of them.

const (
	// paceBytes is what a player may be sent of others' minor changes in a second, or over the whole length of a longer wait.
	paceBytes = 12 << 10
	// maxHold is the longest that a change is held back.
	maxHold = time.Minute
)

// pace decides when the players of a large table get their frames.
type pace struct {
	majors int       // counts the events that everyone is shown at once
	due    time.Time // of the first frame that is held back, or zero
}

// shown is the last frame that a connection got at a large table.
type shown struct {
	cue    table.Cue
	majors int
	next   time.Time // before which minor changes are held back
	behind bool
}

func (p *pace) follow(e *table.Event) {
	if !e.IsMinor() {
		p.majors++
	}
}

// isDue reports whether it is time for a frame that was held back.
func (p *pace) isDue() bool { return !p.due.IsZero() && !time.Now().Before(p.due) }

// holds reports whether a seat's connection gets no frame now. Changed is false if there is nothing new since the last call.
func (p *pace) holds(v *Visit, cue table.Cue, changed bool) bool {
	if v.shown == nil {
		v.shown = &shown{behind: true}
	}
	last := v.shown
	last.behind = last.behind || changed
	if !last.behind {
		return true
	}
	if cue != last.cue || p.majors != last.majors || !time.Now().Before(last.next) {
		*last = shown{cue: cue, majors: p.majors}
		return false
	}
	if p.due.IsZero() || last.next.Before(p.due) {
		p.due = last.next
	}
	return true
}

// charge follows a frame of this many bytes, during a wait of this length.
func (s *shown) charge(bytes int, wait time.Duration) {
	s.next = time.Now().Add(min(max(wait, time.Second)/paceBytes*time.Duration(bytes), maxHold))
}
