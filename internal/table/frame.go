package table

import (
	"math"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// A state frame is written by hand, because a frame goes to every viewer for every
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
	b = t.appendOrigin(b)
	b = t.appendTimeControl(b)
	b = unlessZero(b, `,"level":`, t.Level)
	b = numbers(b, `,"teams":`, t.teams)
	b = flag(b, `,"held":true`, t.Held)
	b = t.appendHosting(b, scene)
	b = t.appendScore(b)
	if t.awaitsPlayers() {
		deadline, _ := t.Deadline()
		b = number(b, `,"wait_ms":`, max(0, deadline-scene.Now))
	}
	if t.waits() && !t.unattended {
		b = number(b, `,"wait_ms":`, min(max(0, t.waitEndsAt()-scene.Now), t.WaitLength().Milliseconds()))
	}
	if at, coming := t.NextMatch(scene.Online, scene.Now); coming {
		b = number(b, `,"next_ms":`, max(0, at-scene.Now))
	}
	if phase == Waiting {
		if invite := t.Challenge.shown(); invite != nil {
			b = raw(b, `,"invite":`, protocol.Encode(invite))
		}
		b = flag(b, `,"rated":true`, t.Rated)
		return text(text(b, `,"banner":`, "Waiting for players"), `,"commit":`, t.commit)
	}
	b = text(b, `,"banner":`, t.play.Banner())
	b = number(text(b, `,"match":`, t.Match.Match), `,"rules":`, t.Match.Rules)
	b = list(b, `,"out":`, t.out, textOrNull)
	b = flag(numbers(b, `,"auto":`, t.lapsed), `,"untouched":true`, t.untouched())
	b = t.appendClocks(flag(b, `,"rated":true`, t.Match.Rated), scene.Now)
	if t.continuous {
		b = numbers(b, `,"empty":`, t.emptySeats())
	}
	if phase == Finished || t.continuous || slices.ContainsFunc(t.Seats, Seat.free) {
		b = list(b, `,"played":`, t.Match.Seats, func(b []byte, p Player) []byte { return append(openPlayer(b, p), '}') })
	}
	if phase == Finished {
		return t.appendEnd(text(b, `,"commit":`, t.commit))
	}
	b = text(t.appendOffers(t.appendCountdown(b, scene.Now)), `,"commit":`, t.Match.Commit)
	if len(t.Seats) > 2 {
		b = numbers(b, `,"vital":`, t.play.Vital())
	}
	return list(b, `,"turn":`, t.play.Turn(), func(b []byte, seat int) []byte { return number(b, "", seat) })
}

func (o *Origin) appendOrigin(b []byte) []byte {
	b = flag(b, `,"public":true`, o.Public)
	b = flag(b, `,"quick":true`, o.quick())
	b = flag(b, `,"arranged":true`, o.arranged())
	if o.Tournament != "" {
		b = text(b, `,"tournament":`, o.Tournament)
	}
	return b
}

func (c *Clock) appendTimeControl(b []byte) []byte {
	b = unlessZero(b, `,"clock":`, c.Seconds)
	b = unlessZero(b, `,"bank":`, c.Bank)
	b = unlessZero(b, `,"increment":`, c.Increment)
	return unlessZero(b, `,"days":`, c.Days)
}

func (t *Table) appendClocks(b []byte, now int64) []byte {
	if t.Bank == 0 {
		if deadline, running := t.Deadline(); running && !t.unattended && !t.waits() {
			b = number(b, `,"clock_ms":`, min(max(0, deadline-now), t.limit()))
		}
		return b
	}
	banks, least := make([]int64, len(t.Banks)), int64(math.MaxInt64)
	for seat := range banks {
		banks[seat] = t.bankLeft(seat, now)
		if t.toMove(seat) {
			least = min(least, banks[seat])
		}
	}
	if !t.play.Over() && !t.unattended && !t.waits() {
		b = number(b, `,"clock_ms":`, least)
	}
	return numbers(b, `,"banks_ms":`, banks)
}

// appendCountdown says how long it is until a running match comes to nothing, if it is about to.
func (t *Table) appendCountdown(b []byte, now int64) []byte {
	if t.unattended {
		return number(b, `,"abandon_ms":`, max(0, t.abandonsAt()-now))
	}
	first, counts := int64(math.MaxInt64), false
	for _, seat := range t.play.Turn() {
		if at, pending := t.abortsAt(seat); pending {
			first, counts = min(first, at), true
		}
	}
	if counts {
		b = number(b, `,"abort_ms":`, max(0, first-now))
	}
	return b
}

func (t *Table) appendOffers(b []byte) []byte {
	if last := t.LastOffer; last != nil {
		b = text(b, `,"last_offer":{"kind":`, string(last.Kind))
		b = number(b, `,"seat":`, last.Seat)
		b = append(text(b, `,"how":`, last.How), '}')
	}
	if len(t.Offers) == 0 {
		return b
	}
	field := func(name string, of func(offer) []int) {
		seats := map[games.Offer][]int{}
		for kind, o := range t.Offers {
			if len(of(o)) > 0 {
				seats[kind] = of(o)
			}
		}
		if len(seats) > 0 {
			b = raw(b, name, protocol.Encode(seats))
		}
	}
	field(`,"offers":`, func(o offer) []int { return o.Agreed })
	field(`,"declined":`, func(o offer) []int { return o.Declined })
	if asking := t.Offers[games.OfferUndo].Agreed; len(asking) > 0 {
		moves, _ := t.Match.BeforeUndo(asking[0])
		b = number(b, `,"undo_moves":`, moves)
	}
	return b
}

// AppendSeats appends the list of seats, as frames and the lobby show it.
func (t *Table) AppendSeats(b []byte, scene Scene) []byte {
	between := t.Phase() != Playing
	seat := -1
	return list(b, "", t.Seats, func(b []byte, s Seat) []byte {
		seat++
		if s.free() {
			return append(b, "null"...)
		}
		b = openPlayer(b, *s.Player)
		b = flag(b, `,"online":true`, s.Player.Bot || scene.Online(s.Player.ID))
		b = flag(b, `,"ready":true`, s.Ready || s.Player.Bot && between)
		b = flag(b, `,"choosing":true`, s.Choosing)
		b = flag(b, `,"paused":true`, s.Paused)
		b = flag(b, `,"away":true`, !between && t.standsIn(seat) && t.dealtIn(seat))
		if gone, absent := scene.of(s.Player.ID); absent {
			b = number(b, `,"offline_ms":`, gone.Milliseconds())
			if wait, ever := t.removableIn(seat, scene.Absences); ever {
				b = number(b, `,"removable_ms":`, wait.Milliseconds())
			}
		}
		return append(b, '}')
	})
}

func (h *Hosting) appendHosting(b []byte, scene Scene) []byte {
	if h.Host != "" {
		b = text(b, `,"host":`, h.Host)
		if gone, absent := scene.of(h.HostKey()); absent {
			b = number(b, `,"host_offline_ms":`, gone.Milliseconds())
		}
	}
	if chat := protocol.StricterChat(h.Chat, scene.Chat); chat != protocol.ChatOn {
		b = text(b, `,"chat":`, chat)
	}
	if len(h.removed) > 0 {
		b = list(b, `,"removed":`, h.removed, textOrNull)
	}
	if len(h.Barred) > 0 {
		b = list(b, `,"barred":`, h.Barred[max(0, len(h.Barred)-maxRemoved):], textOrNull)
	}
	return flag(b, `,"locked":true`, h.Locked)
}

func (t *Table) appendScore(b []byte) []byte {
	if !slices.ContainsFunc(t.Seats, func(s Seat) bool { return s.Wins > 0 }) {
		return b
	}
	before := `,"score":{`
	for _, s := range t.Seats {
		if !s.free() {
			b = number(text(b, before, s.Player.ID), ":", s.Wins)
			before = ","
		}
	}
	return append(b, '}')
}

func (t *Table) appendEnd(b []byte) []byte {
	b = list(b, `,"results":`, t.Match.Results, func(b []byte, r games.Result) []byte { return textOrNull(b, string(r)) })
	b = numbers(numbers(b, `,"points":`, t.Match.Points), `,"ranks":`, t.Match.Ranks)
	if t.Match.Ending != "" {
		b = text(b, `,"ending":`, t.Match.Ending)
	}
	if t.Match.Reason == record.Aborted {
		b = number(b, `,"aborted_by":`, t.Match.Moves[len(t.Match.Moves)-1].Seat)
	}
	return text(b, `,"reason":`, t.Match.Reason)
}

// AppendTail ends a head with what one seat sees.
func (t *Table) AppendTail(b []byte, seat int) []byte {
	b = number(number(b, `,"you":{"seat":`, seat), `,"n":`, t.Seats[seat].N)
	if t.play != nil && !t.dealtIn(seat) {
		seat = games.Spectator
	} else if t.play != nil {
		if t.mayMove(seat) {
			b = raw(raw(b, `,"moves":`, engine.Must(t.play.Moves(seat))), `,"asides":`, engine.Must(t.play.Asides(seat)))
		}
		b = flag(b, `,"can_undo":true`, t.canUndo(seat))
		b = flag(b, `,"lost":true`, t.Phase() == Playing && !t.play.CanForfeit(seat))
	}
	return t.appendView(append(b, '}'), seat)
}

func (t *Table) appendView(b []byte, viewer int) []byte {
	if t.play != nil {
		b = raw(b, `,"view":`, engine.Must(t.play.View(viewer)))
	}
	return append(b, '}')
}

func openPlayer(b []byte, p Player) []byte {
	b = text(text(b, `{"id":`, p.ID), `,"name":`, p.Name)
	return flag(flag(b, `,"bot":true`, p.Bot), `,"empty":true`, p.Empty)
}
