package table

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed/toys"
)

func newAnte(t *testing.T, fields string) *stage {
	return newRoom(t, fields, toys.Ante, toys.TurningAnte)
}

func among(players ...string) func(string) bool {
	return func(player string) bool { return slices.Contains(players, player) }
}

// playHand has these players pay and the others pass, to the end of the match.
func (s *stage) playHand(payers ...string) {
	s.t.Helper()
	for s.Phase() == Playing {
		seat, move := s.play.Turn()[0], "pass"
		if slices.Contains(payers, s.Seats[seat].Player.ID) {
			move = "pay"
		}
		if q := s.Question(); q != nil {
			s.store(new(Computer).Answer(s.t.Context(), q, nil, nil))
		} else {
			s.store(s.move(seat, move))
		}
	}
	same(s.t, "the fault in the record", s.verify(), nil)
}

func (s *stage) goOnAfter(d time.Duration, online func(string) bool) (*Event, error) {
	s.now += d.Milliseconds()
	return s.GoOn(Service{Now: s.now}, online, s.now), nil
}

func (s *stage) nextHand() {
	s.t.Helper()
	s.store(s.goOnAfter(breakFor, everyone))
}

func (s *stage) leave(player string) {
	s.t.Helper()
	s.store(s.Leave(Asker{player, s.SeatOf(player)}))
}

func (s *stage) join(player string, seat *int) {
	s.t.Helper()
	s.store(s.Sit("", Player{ID: player, Name: player}, seat))
}

func TestATableGoesOnAfterABreakWithTheSaltsThatItHas(t *testing.T) {
	s := newAnte(t, `"game":"ante"`).begin()
	first := s.Match.Match
	s.playHand("p0")
	commit := s.commit
	s.seatSees(0, "[next_ms,clock_ms,commit]", fmt.Sprintf(`[4000,%q]`, commit))
	s.store(s.Ready(1, "pepper", &commit))
	s.store(s.Ready(0, "", nil))
	s.store(s.Ready(2, "salt", nil))
	same(t, "the start that being ready brings", s.Start(nil, everyone, s.now), nil)
	same(t, "the event before the break is over", must(s.goOnAfter(breakFor-time.Millisecond, everyone)), nil)
	s.store(s.goOnAfter(time.Millisecond, among("p0", "p1")))
	same(t, "the match", fmt.Sprint(s.Match.Commit, s.Match.Sitting, s.Match.Salts), fmt.Sprint(commit, first, []string{"", "pepper", ""}))
	s.seatSees(2, "[empty,played.2,you,view]", `[[2],{"id":"","name":"","empty":true},{"seat":2,"n":1},{"pot":1,"chips":[99,100,0],"viewer":-1}]`)
	same(t, "a move in an empty seat", codeOf(s.move(2, "pay")), protocol.NotYourTurn)
	same(t, "a resignation there", codeOf(s.Resign(2)), protocol.WrongPhase)
	s.playHand()
	s.seatSees(2, "[results,score]", `[["won","won",null],{"p0":2,"p1":2,"p2":1}]`)
}

func TestATableStopsWithoutPlayersAndThenNeedsANewBreak(t *testing.T) {
	s := newAnte(t, `"game":"ante"`).begin()
	s.playHand()
	same(t, "the event for one player", must(s.goOnAfter(2*time.Hour, among("p0"))), nil)
	s.seatSees(0, "next_ms", "4000")
	s.store(s.goOnAfter(0, everyone))
	s.now += 1000
	s.store(s.GoOn(Service{Now: s.now, Gap: s.now}, everyone, s.now), nil)
	s.seatSees(0, "[phase,next_ms]", `["finished",4000]`)
	s.nextHand()
	same(t, "the sitting after two hours", s.Match.Sitting, s.Match.Match)

	s = newAnte(t, `"game":"ante","bots":2`).begin()
	s.store(s.Resign(0))
	s.playHand()
	same(t, "how the computers ended the match", s.Match.Reason, "played")
	same(t, "the event for computers alone", must(s.goOnAfter(breakFor, among())), nil)
}

func TestBeginStartsWithThoseWhoAreThere(t *testing.T) {
	s, p0 := newAnte(t, `"game":"ante","seats":4`), Asker{ID: "p0"}
	s.leave("p3")
	same(t, "a spectator's begin", codeOf(s.Begin(Asker{"p9", -1}, everyone, Absences{})), protocol.NotSeated)
	same(t, "a begin alone", codeOf(s.Begin(p0, among("p0"), Absences{})), protocol.WrongPhase)
	s.store(s.Begin(p0, among("p0", "p1"), Absences{Now: s.now}))
	s.seatSees(0, "empty", "[2,3]")
	same(t, "a begin during the match", codeOf(s.Begin(p0, everyone, Absences{})), protocol.WrongPhase)
	same(t, "an arrange during it", codeOf(s.OrderSeats(p0, protocol.Layout{}, Absences{})), protocol.WrongPhase)
	same(t, "a vacate of a seat in it", codeOf(s.Vacate(p0, 1, Absences{})), protocol.WrongPhase)
	s.store(s.Fill(p0, Absences{}))
	s.store(s.Vacate(p0, 3, Absences{}))
	s.join("late", new(3))
	s.playHand()
	same(t, "a begin during the break", must(s.Begin(p0, everyone, Absences{})), nil)
	s.nextHand()
	s.seatSees(3, "[empty,view.viewer]", "[3]")

	quick := newAnte(t, `"game":"ante"`)
	quick.Paired = slices.Collect(quick.People)
	same(t, "a begin in a quick match", codeOf(quick.Begin(p0, everyone, Absences{})), protocol.Forbidden)
	dice := newRoom(t, `"game":"dice"`)
	same(t, "a begin at dice", codeOf(dice.Begin(p0, everyone, Absences{})), protocol.BadRequest)
	same(t, "a pause at dice", codeOf(dice.SitOut(0, true)), protocol.BadRequest)
}

func TestAPlayerSitsOutByChoiceOrByTheClock(t *testing.T) {
	s := newAnte(t, `"game":"ante","seats":4`).begin()
	s.store(s.tickAfter(time.Minute))
	s.store(s.SitOut(1, true))
	same(t, "a second pause", must(s.SitOut(1, true)), nil)
	s.playHand("p1")
	s.nextHand()
	s.seatSees(0, "[empty,seats.#.paused]", "[[0,1],[true,true]]")
	s.store(s.Ready(0, "too early", nil))
	s.playHand()
	s.store(s.Ready(1, "back", nil))
	s.nextHand()
	s.seatSees(0, "[empty,view.chips]", "[[100,99,100,100]]")
	same(t, "the salts", fmt.Sprint(s.Match.Salts), "[ back  ]")
}

func TestWhoeverTakesASeatThatWasLeftHasNoPartInItsMatch(t *testing.T) {
	s := newAnte(t, `"game":"ante"`).begin()
	s.store(s.move(0, "pay"))
	s.leave("p0")
	s.join("late", nil)
	s.store(s.Rename([]protocol.Player{{ID: "late", Name: "Later"}}), nil)
	s.seatSees(0, "[played.0.name,you,view.viewer]", `["Player 0",{"seat":0,"n":1},-1]`)
	s.leave("p1")
	s.join("p0", nil)
	s.playHand()
	s.nextHand()
	s.seatSees(0, "view.chips", "[100,99,100]")
}

func TestWhatIsCarriedFollowsItsPlayer(t *testing.T) {
	s := newAnte(t, `"game":"turning-ante"`).begin()
	sitting := s.Match.Match
	s.playHand("p0")
	s.nextHand()
	s.seatSees(0, "view.chips", "[100,100,99]")
	s.playHand("p0", "p1")
	s.leave("p0")
	s.store(s.OrderSeats(Asker{ID: "p1"}, protocol.Layout{Order: []string{"", "p2", "", "p1"}}, Absences{}))
	s.join("p0", nil)
	same(t, "the fault in a reload", s.reload(s.catalog...), nil)
	s.seatSees(0, "[phase,next_ms]", `["waiting",4000]`)
	s.nextHand()
	s.seatSees(0, "[view.pot,view.chips]", "[3,[98,100,0,99]]")
	same(t, "the sitting", s.Match.Sitting, sitting)
	same(t, "what is still kept", len(s.Kept), 0)
}

func TestWhatIsKeptIsBoundedAndErased(t *testing.T) {
	s := newAnte(t, `"game":"ante","seats":2`)
	s.now = 1.8e12 // since a match's id tells its time only in our age
	s.begin()
	for i := range maxKept + 1 {
		s.playHand()
		s.leave(s.Seats[1].Player.ID)
		s.join(fmt.Sprint("guest", i), nil)
		s.nextHand()
	}
	same(t, "how many are kept", len(s.Kept), maxKept)
	same(t, "the first of them", s.Kept[0].Player, "guest0")
	same(t, "whether an erasure finds them", slices.Contains(s.Named(), "guest0"), true)
	same(t, "an erasure from before they came", s.Erase("guest0", 1), nil)
	s.store(s.Erase("guest0", s.now), nil)
	s.store(s.Erase("p0", s.now), nil)
	s.store(s.FreeErased(), nil)
	s.playHand()
	same(t, "those who are kept", fmt.Sprintln(len(s.Kept), s.Kept[0].Player), "99 guest1\n")
}

func TestAMatchThatIsEndedFromItsRecordStillCarriesOver(t *testing.T) {
	s := newAnte(t, `"game":"ante"`).begin()
	s.playHand("p2")
	ended := s.Record().Encode()
	s.journal = s.journal[:1]
	same(t, "the fault in a reload", s.reload(s.catalog...), nil)
	s.store(s.EndAsRecorded(ended))
	s.nextHand()
	s.seatSees(0, "view.chips", "[100,100,99]")
}

func TestAnArrangedRoomHoldsOneMatchOfAContinuousGame(t *testing.T) {
	s := &stage{t: t, catalog: []*games.Game{toys.Ante}, now: 1000}
	booking := protocol.Booking{Table: &protocol.Table{Game: "ante"}, Players: []protocol.Player{{ID: "p0"}, {ID: "p1"}}}
	s.store(must(PlanBooked(s.catalog, booking)).Whole(), nil)
	s.begin().playHand()
	same(t, "the event after a break", must(s.goOnAfter(breakFor, everyone)), nil)
	same(t, "the sitting", s.Match.Sitting, "")
}
