package table

import (
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// A state frame is written by hand, because one goes to every viewer for every
// move. All viewers share its head; the tail has the view, and `you`.
// BenchmarkFrame compares this with encoding/json.

// Scene is what a frame shows that the table does not know.
type Scene struct {
	Room       string
	Seq        int64
	Spectators int
	Online     func(player string) bool
	// Chat is the most that the server allows.
	Chat string
	Absences
}

// SpectatorFrame is the state as any spectator sees it.
func (t *Table) SpectatorFrame(scene Scene) []byte {
	return t.appendView(t.AppendHead(make([]byte, 0, 1024), scene), games.Spectator)
}

// AppendHead appends the part of a frame that is the same for all viewers.
func (t *Table) AppendHead(b []byte, scene Scene) []byte {
	phase := t.Phase()
	b = text(b, `{"type":"state","room":`, scene.Room)
	b = number(b, `,"seq":`, scene.Seq)
	b = text(b, `,"game":`, t.Game)
	b = raw(b, `,"options":`, t.options)
	b = text(b, `,"phase":`, phase)
	b = t.AppendSeats(append(b, `,"seats":`...), scene)
	b = number(b, `,"spectators":`, scene.Spectators)
	b = flag(b, `,"public":true`, t.Public)
	b = flag(b, `,"quick":true`, t.Paired != nil)
	if t.Clock > 0 {
		b = number(b, `,"clock":`, t.Clock)
	}
	b = t.appendScore(t.appendHosting(b, scene))
	if phase == Waiting {
		return text(text(b, `,"banner":`, "Waiting for players"), `,"commit":`, t.commit)
	}
	b = text(b, `,"banner":`, t.play.Banner())
	b = number(text(b, `,"match":`, t.Match.Match), `,"rules":`, t.Match.Rules)
	b = list(b, `,"out":`, t.out, textOrNull)
	if phase == Finished {
		return t.appendEnd(text(b, `,"commit":`, t.commit))
	}
	if deadline, running := t.Deadline(); running {
		b = number(b, `,"clock_ms":`, min(max(0, deadline-scene.Now), int64(t.Clock)*1000))
	}
	b = text(b, `,"commit":`, t.Match.Commit)
	return list(b, `,"turn":`, t.play.Turn(), func(b []byte, seat int) []byte { return number(b, "", seat) })
}

// AppendSeats appends the list of seats, as frames and the lobby show it.
func (t *Table) AppendSeats(b []byte, scene Scene) []byte {
	between := t.Phase() != Playing
	seat := -1
	return list(b, "", t.Seats, func(b []byte, s Seat) []byte {
		if seat++; s.free() {
			return append(b, "null"...)
		}
		b = openPlayer(b, *s.Player)
		b = flag(b, `,"online":true`, s.Player.Bot || scene.Online(s.Player.ID))
		b = flag(b, `,"ready":true`, s.Ready || s.Player.Bot && between)
		if gone, absent := scene.of(s.Player.ID); absent {
			b = number(b, `,"offline_ms":`, gone.Milliseconds())
			if wait, ever := t.removableIn(seat, scene.Absences); ever {
				b = number(b, `,"removable_ms":`, wait.Milliseconds())
			}
		}
		return append(b, '}')
	})
}

func (t *Table) appendHosting(b []byte, scene Scene) []byte {
	if t.Host != "" {
		b = text(b, `,"host":`, t.Host)
		if gone, absent := scene.of(t.HostKey()); absent {
			b = number(b, `,"host_offline_ms":`, gone.Milliseconds())
		}
	}
	if chat := protocol.StricterChat(t.Chat, scene.Chat); chat != protocol.ChatOn {
		b = text(b, `,"chat":`, chat)
	}
	if len(t.removed) > 0 {
		b = list(b, `,"removed":`, t.removed, textOrNull)
	}
	return flag(b, `,"locked":true`, t.Locked)
}

func (t *Table) appendScore(b []byte) []byte {
	if !slices.ContainsFunc(t.Seats, func(s Seat) bool { return s.Wins > 0 }) {
		return b
	}
	before := `,"score":{`
	for _, s := range t.Seats {
		if !s.free() {
			b, before = number(text(b, before, s.Player.ID), ":", s.Wins), ","
		}
	}
	return append(b, '}')
}

func (t *Table) appendEnd(b []byte) []byte {
	b = list(b, `,"results":`, t.Match.Results, func(b []byte, r games.Result) []byte { return text(b, "", string(r)) })
	b = list(b, `,"played":`, t.Match.Seats, func(b []byte, p Player) []byte { return append(openPlayer(b, p), '}') })
	return text(b, `,"reason":`, t.Match.Reason)
}

// AppendTail ends a head with what one seat sees.
func (t *Table) AppendTail(b []byte, seat int) []byte {
	b = number(number(b, `,"you":{"seat":`, seat), `,"n":`, t.Seats[seat].N)
	if t.play != nil {
		b = raw(b, `,"moves":`, must(t.play.Moves(seat)))
		if t.Match.Seats[seat].ID != t.Seats[seat].Player.ID { // the match was an earlier occupant's
			seat = games.Spectator
		}
	}
	return t.appendView(append(b, '}'), seat)
}

func (t *Table) appendView(b []byte, viewer int) []byte {
	if t.play != nil {
		b = raw(b, `,"view":`, must(t.play.View(viewer)))
	}
	return append(b, '}')
}

func openPlayer(b []byte, p Player) []byte {
	return flag(text(text(b, `{"id":`, p.ID), `,"name":`, p.Name), `,"bot":true`, p.Bot)
}

// Each of these appends some JSON as it is, and then a value.

func number[N int | int64](b []byte, before string, n N) []byte {
	return strconv.AppendInt(append(b, before...), int64(n), 10)
}

func text(b []byte, before, s string) []byte {
	b = append(b, before...)
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' || c > '~' {
			return append(b, protocol.Encode(s)...)
		}
	}
	return append(append(append(b, '"'), s...), '"')
}

func textOrNull(b []byte, s string) []byte {
	if s == "" {
		return append(b, "null"...)
	}
	return text(b, "", s)
}

func flag(b []byte, field string, set bool) []byte {
	if set {
		return append(b, field...)
	}
	return b
}

func raw(b []byte, before string, value []byte) []byte {
	if value == nil {
		return b
	}
	return append(append(b, before...), value...)
}

func list[T any](b []byte, before string, items []T, appendItem func([]byte, T) []byte) []byte {
	b = append(append(b, before...), '[')
	for i, item := range items {
		b = appendItem(flag(b, ",", i > 0), item)
	}
	return append(b, ']')
}
