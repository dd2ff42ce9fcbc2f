package transfer

import (
	"fmt"
	"io"
	"time"
)

// Meter shows a copy's progress: as one line on a terminal, and elsewhere as a line now and then.
type Meter struct {
	Out     io.Writer
	InPlace bool

	next time.Time
}

// Show is for the report of [Copy].
func (m *Meter) Show(p Progress) {
	if time.Now().Before(m.next) {
		return
	}
	end, pause := "\n", 5*time.Second
	if m.InPlace {
		end, pause = "\r", 100*time.Millisecond
	}
	fmt.Fprintf(m.Out, "copying, %.0f%%: %s%s", 100*p.Share, p, end)
	m.next = time.Now().Add(pause)
}

// Clear makes room for the last word.
func (m *Meter) Clear() {
	if m.InPlace {
		fmt.Fprint(m.Out, "\x1b[K")
	}
}

// Summary is the last word on a copy that is complete.
func (p Progress) Summary() string {
	text := fmt.Sprintf("copied %s: %d items written, %d there already", p, p.Written, p.Known)
	if p.Kept > 0 {
		text += fmt.Sprintf(", %d left as Redis has them", p.Kept)
	}
	return text
}
