package rooms

import (
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// A state frame is written by hand, because one goes to every viewer for every
// move. All viewers share its head; the tail has the view, and `you`.
// BenchmarkFrame compares this with encoding/json.

func (r *room) spectatorFrame() []byte {
	return r.table.appendView(r.appendHead(make([]byte, 0, 1024)), games.Spectator)
}

func (r *room) appendHead(b []byte) []byte {
	t, phase := &r.table, r.table.phase()
	b = text(b, `{"type":"state","room":`, r.code)
	b = number(b, `,"seq":`, r.entries.last().Seq)
	b = text(b, `,"game":`, t.Game)
	b = raw(b, `,"options":`, t.options)
	b = text(b, `,"phase":`, phase)
	b = r.appendSeats(append(b, `,"seats":`...))
	b = number(b, `,"spectators":`, r.presence.watching())
	b = flag(b, `,"public":true`, t.Public)
	b = flag(b, `,"quick":true`, t.Paired != nil)
	if t.Clock > 0 {
		b = number(b, `,"clock":`, t.Clock)
	}
	b = t.appendScore(b)
	if phase == waiting {
		return text(text(b, `,"banner":`, "Waiting for players"), `,"commit":`, t.commit)
	}
	b = text(text(b, `,"banner":`, t.play.Banner()), `,"match":`, t.Match.Match)
	if phase == finished {
		return t.appendEnd(text(b, `,"commit":`, t.commit))
	}
	if deadline, running := t.deadline(); running {
		b = number(b, `,"clock_ms":`, min(max(0, deadline-r.clock.now()), int64(t.Clock)*1000))
	}
	b = text(b, `,"commit":`, t.Match.Commit)
	return list(b, `,"turn":`, t.play.Turn(), func(b []byte, seat int) []byte { return number(b, "", seat) })
}

func (r *room) appendSeats(b []byte) []byte {
	between := r.table.phase() != playing
	return list(b, "", r.table.Seats, func(b []byte, s seat) []byte {
		if s.free() {
			return append(b, "null"...)
		}
		b = openPlayer(b, *s.Player)
		b = flag(b, `,"online":true`, s.Player.Bot || r.presence.online(s.Player.ID))
		b = flag(b, `,"ready":true`, s.Ready || s.Player.Bot && between)
		return append(b, '}')
	})
}

func (t *table) appendScore(b []byte) []byte {
	if !slices.ContainsFunc(t.Seats, func(s seat) bool { return s.Wins > 0 }) {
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

func (t *table) appendEnd(b []byte) []byte {
	b = list(b, `,"results":`, t.Match.Results, func(b []byte, r games.Result) []byte { return text(b, "", string(r)) })
	b = list(b, `,"played":`, t.Match.Seats, func(b []byte, p protocol.Player) []byte { return append(openPlayer(b, p), '}') })
	return text(b, `,"reason":`, t.Match.Reason)
}

func (t *table) appendSeatTail(b []byte, seat int) []byte {
	b = number(number(b, `,"you":{"seat":`, seat), `,"n":`, t.Seats[seat].N)
	if t.play != nil {
		b = raw(b, `,"moves":`, must(t.play.Moves(seat)))
		if t.Match.Seats[seat].ID != t.Seats[seat].Player.ID { // the match was an earlier occupant's
			seat = games.Spectator
		}
	}
	return t.appendView(append(b, '}'), seat)
}

func (t *table) appendView(b []byte, viewer int) []byte {
	if t.play != nil {
		b = raw(b, `,"view":`, must(t.play.View(viewer)))
	}
	return append(b, '}')
}

func openPlayer(b []byte, p protocol.Player) []byte {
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
