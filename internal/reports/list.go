package reports

import (
	"encoding/hex"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// pageSize is small, since a report can have 50 kB.
const pageSize = 50

// Report is a report as the owner reads it.
type Report struct {
	ID string `json:"id"`
	// At is in Unix milliseconds.
	At    int64  `json:"at"`
	Room  string `json:"room"`
	By    Player `json:"by"`
	About Player `json:"about"`
	// Lines has the room's last lines of chat, oldest first.
	Lines []Line `json:"lines"`
	// Typed has what the reported player typed in the moves of the room's last match, oldest first.
	Typed []string `json:"typed,omitempty"`
}

// Player is someone in a report, under the name that they had then.
type Player = protocol.Player

// Line is a line of chat in a report.
type Line struct {
	From Player `json:"from"`
	Text string `json:"text"`
	// Aside is true of a spectator's line during a match, which the players did not get.
	Aside bool `json:"aside,omitempty"`
}

func (s stored) shown() Report {
	e := s.Evidence
	report := Report{ID: s.Entry.ID, At: e.At, Room: e.Room, By: e.By.shown(), About: e.About.shown(), Lines: []Line{}, Typed: e.Typed}
	for _, line := range e.Lines {
		report.Lines = append(report.Lines, Line{line.From.shown(), line.Text, line.Aside})
	}
	return report
}

// List gives a page of the reports, newest first. The cursor is empty for the first page, and otherwise the next of the page before.
func (r *Reports) List(cursor string) (page []Report, next string, err error) {
	before, err := hex.DecodeString(cursor)
	if err != nil {
		return nil, "", protocol.BadRequest.Englishf("the cursor must be the next of an earlier page")
	}
	page = []Report{}
	for part := (store.Range{After: r.oldest(), Before: string(before), Limit: pageSize + 1, Reverse: true}); ; {
		lines, err := r.store.Lines(allIndex, part)
		if len(lines) == 0 {
			return page, "", err
		}
		ids := make([]string, len(lines))
		for i, line := range lines {
			ids[i] = parseEntry(line).ID
		}
		held, err := r.read(ids...)
		if err != nil {
			return nil, "", err
		}
		for i, report := range held {
			switch {
			case report.Evidence == nil || report.Entry.String() != lines[i]: // a write that was cut short, or came second
			case len(page) == pageSize:
				return page, hex.EncodeToString([]byte(part.Before)), nil
			default:
				page = append(page, report.shown())
			}
			part.Before = lines[i]
		}
	}
}
