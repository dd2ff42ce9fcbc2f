package archive

import (
	"strings"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// These begin the names of a player's indexes.
const historyKind, publicKind = "history:", "public:"

// privateMark ends the line of a match that is in no public history.
const privateMark = " private"

func historyIndex(player string) string { return historyKind + documents.Alias(player) }
func publicIndex(player string) string  { return publicKind + documents.Alias(player) }

func indexOf(player string, withPrivate bool) string {
	if withPrivate {
		return historyIndex(player)
	}
	return publicIndex(player)
}

// sittingIndex has those lines of an index that are of one sitting.
func sittingIndex(index, sitting string) string { return index + ":" + sitting }

// entry is what a line of any of the indexes says.
type entry struct {
	// position orders matches by their end, and is the cursor of a history.
	position string
	sitting  string
	private  bool
}

func entryOf(h record.Header, public bool) entry {
	return entry{store.Stamp(h.Ended) + h.Match, h.Sitting, !public}
}

func parseLine(line string) (e entry) {
	line, e.private = strings.CutSuffix(line, privateMark)
	e.position, e.sitting, _ = strings.Cut(line, " ")
	return e
}

func (e entry) match() string {
	_, match := store.CutStamp(e.position)
	return match
}

func (e entry) text() string {
	text := e.position
	if e.sitting != "" {
		text += " " + e.sitting
	}
	if e.private {
		text += privateMark
	}
	return text
}

// lines gives all that a player has of the entry. That of their history, by which an erasure finds the others, is first.
func (e entry) lines(player string) []store.Line {
	text := e.text()
	lines := append(make([]store.Line, 0, 2), store.Line{Index: historyIndex(player), Text: text})
	if !e.private {
		lines = append(lines, store.Line{Index: publicIndex(player), Text: text})
	}
	if e.sitting != "" {
		for _, line := range lines {
			lines = append(lines, store.Line{Index: sittingIndex(line.Index, e.sitting), Text: text})
		}
	}
	return lines
}
