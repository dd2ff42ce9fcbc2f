package table

import (
	"strconv"
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

// What a site's back end is told of a room. Every node makes the same of it.

// about is what each kind of event says.
type about struct {
	Room string `json:"room"`
	Game string `json:"game"`
	Tag  string `json:"tag,omitempty"`
}

func announcement(kind, id string, at int64, data any) protocol.Event {
	return protocol.Event{ID: id, Type: kind, Timestamp: time.UnixMilli(at).UTC(), Data: protocol.Encode(data)}
}

// TurnID names the decision at hand, if people have days for it.
func (t *Table) TurnID() string {
	if !t.countsDays() || t.peopleToMove() == nil {
		return ""
	}
	return "turn_" + t.Match.Match + "_" + strconv.Itoa(t.Turns)
}

// NoticeID names what the table waits for from someone who may be far away, if anything. It allocates only in a match of days.
func (t *Table) NoticeID() string {
	switch {
	case t.Invited() != "":
		return protocol.NoticeInvited
	case t.awaitedChallenger() != "":
		return accepted
	}
	return t.TurnID()
}

// Notice is for a table that has a NoticeID.
func (t *Table) Notice(room string) protocol.Notice {
	notice := protocol.Notice{Type: protocol.NoticeTurn, ID: t.NoticeID(), Room: room}
	switch notice.ID {
	case protocol.NoticeInvited:
		notice.Type, notice.Players = protocol.NoticeInvited, []string{t.Invited()}
	case accepted:
		notice.Players = []string{t.Challenge.From}
	default:
		notice.Players = t.peopleToMove()
	}
	return notice
}

// TurnStarted is for a table that has a TurnID.
func (t *Table) TurnStarted(room string) protocol.Event {
	deadline, _ := t.Deadline()
	return announcement(protocol.TurnStarted, t.TurnID(), t.ClockFrom, struct {
		about
		Players  []string `json:"players"`
		Deadline int64    `json:"deadline"`
	}{about{room, t.Game, t.Tag}, t.peopleToMove(), deadline})
}

func (t *Table) peopleToMove() (players []string) {
	for _, seat := range t.play.Turn() {
		if !t.computerPlays(seat) {
			players = append(players, t.Match.Seats[seat].ID)
		}
	}
	return players
}
