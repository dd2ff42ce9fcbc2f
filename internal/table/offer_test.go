package table

import (
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

const draw, undo = games.OfferDraw, games.OfferUndo

func TestOffersAreChecked(t *testing.T) {
	same(t, "a draw in dice", codeOf(newRoom(t, `"game":"dice"`).begin().offer(0, draw, true)), "bad_request")
	same(t, "a draw before the match", codeOf(newRoom(t, `"game":"race"`, defineRace(raceDef{})).offer(0, draw, true)), "wrong_phase")
	s := startRace(t, ``, raceDef{})
	same(t, "a truce", codeOf(s.offer(0, "truce", true)), "bad_request")
	same(t, "an offer with a stale count", codeOf(s.Offer(0, 5, draw, true)), "stale_move")
	same(t, "a takeback of no move", codeOf(s.offer(0, undo, true)), "bad_request")
	same(t, "the event for declining no offer", must(s.offer(0, draw, false)), nil)
	s.store(s.offer(0, draw, true))
	same(t, "the event for offering twice", must(s.offer(0, draw, true)), nil)
}

func TestADrawNeedsEveryPersonStillIn(t *testing.T) {
	s := startRace(t, `,"seats":3`, raceDef{StandIn: true})
	s.store(s.offer(0, draw, true))
	s.store(s.move(0, 1))
	s.store(s.offer(2, draw, true))
	s.wantState(1, "phase,offers", `"playing",{"draw":[0,2]}`)
	s.store(s.Resign(1))
	s.wantState(0, "results,reason,ranks,offers", `["draw","lost","draw"],"agreed",[1,3,1]`)
	s.wantRecord("format", "2")
}

func TestADrawLapsesWhenAnotherSeatMoves(t *testing.T) {
	s := startRace(t, ``, raceDef{})
	s.store(s.offer(1, draw, true))
	s.store(s.move(0, 1))
	s.wantState(0, "offers,declined", "")
	s.store(s.offer(1, draw, true))
}

func TestADeclinedOfferWaitsForAMove(t *testing.T) {
	for _, decliner := range []int{0, 1} {
		s := startRace(t, ``, raceDef{})
		s.store(s.offer(0, draw, true))
		s.store(s.offer(decliner, draw, false))
		s.wantState(0, "offers,declined", `{"draw":[0]}`)
		same(t, "asking again", codeOf(s.offer(0, draw, true)), "rate_limited")
		s.store(s.move(0, 1))
		s.store(s.offer(0, draw, true))
	}
}

func TestTheComputerDeclinesADrawAndGrantsATakeback(t *testing.T) {
	s := startRace(t, `,"bots":1`, raceDef{})
	s.store(s.offer(0, draw, true))
	s.wantState(0, "phase,offers,declined", `"playing",{"draw":[0]}`)
	for range record.MaxUndos {
		s.store(s.move(0, 2))
		s.computerMoves()
		s.store(s.offer(0, undo, true))
	}
	s.wantState(0, "view,turn", "[0,0],[0]")
	s.store(s.move(0, 2))
	same(t, "one takeback too many", codeOf(s.offer(0, undo, true)), "rate_limited")
	s.store(s.Resign(0))
	s.wantRecord("format", "2")
}

func TestATakebackTakesAllAfterTheAskersMove(t *testing.T) {
	export := &games.Export[[]int]{Extension: "txt", MediaType: "text/plain", Write: func(view []int, story games.Story) []byte {
		return fmt.Append(nil, view, story.Names, story.Clock, story.Left, story.Reason)
	}}
	s := startRace(t, `,"bank":60`, raceDef{Export: export})
	for _, seat := range []int{0, 1, 0} {
		s.after(time.Second)
		s.store(s.move(seat, 2))
	}
	s.store(s.offer(0, undo, true))
	s.store(s.move(1, 1))
	s.wantState(0, "offers,you.can_undo", "true")
	s.store(s.offer(0, undo, true))
	s.wantState(1, "undo_moves", "2")
	s.after(time.Second)
	s.store(s.offer(1, undo, true))
	s.wantState(0, "view,turn,you.n,banks_ms,offers", "[2,2],[0],3,[59000,59000]")
	s.wantState(1, "you.n", "3")
	s.store(s.Resign(0))

	data := protocol.Encode(s.Record())
	same(t, "the views", fmt.Sprintf("%s", must(allViews(data, s.catalog))), "[[0,0] [2,0] [2,2] [4,2] [4,3] [2,2] [2,2]]")
	same(t, "the file", string(must(record.Export(data, s.catalog, record.Extras{})).Data), "[2 2] [Player 0 Player 1] {0 60 0 0} [59s 59s]resigned")
	if _, err := record.Export(data, []*games.Game{defineRace(raceDef{})}, record.Extras{}); err == nil {
		t.Error("a game with no form of its own made a file")
	}
}

func TestATakebackGivesEachBankWhatItHadAsThatDecisionBegan(t *testing.T) {
	s := startRace(t, `,"bank":60,"increment":10`, raceDef{})
	takeBack := func(asker int) {
		s.store(s.offer(asker, undo, true))
		s.after(3 * time.Second)
		s.store(s.offer(1-asker, undo, true))
	}
	s.store(s.move(0, 1))
	takeBack(0)
	s.wantState(0, "banks_ms", "[60000,60000]")
	for _, seat := range []int{0, 1, 0} {
		s.after(2 * time.Second)
		s.store(s.move(seat, 1))
	}
	takeBack(1)
	s.wantState(0, "turn,banks_ms", "[1],[68000,60000]")
	takeBack(0)
	s.wantState(0, "turn,banks_ms", "[0],[60000,60000]")
}

func TestPlayersChangeSeatsForARematch(t *testing.T) {
	s := startRace(t, `,"bots":1`, raceDef{Rotate: true})
	s.store(s.move(0, 1))
	s.store(s.Resign(0))
	s.store(s.Start(must(s.Ready(0, "salt", nil)), everyone, s.now), nil)
	s.wantState(1, "seats.#.id,score,you.n", `["bot0","p0"],{"bot0":1,"p0":0},2`)
	s.store(s.Resign(1))
	s.wantRecord("salts", `["","salt"]`)
}

func TestTheStateSaysHowAnOfferCameToNothing(t *testing.T) {
	for _, c := range []struct {
		kind games.Offer
		end  func(s *stage) (*Event, error)
		how  string
	}{
		{draw, func(s *stage) (*Event, error) { return s.offer(1, draw, false) }, "declined"},
		{draw, func(s *stage) (*Event, error) { return s.offer(0, draw, false) }, "withdrawn"},
		{draw, func(s *stage) (*Event, error) { return s.move(1, 1) }, "lapsed"},
		{undo, func(s *stage) (*Event, error) { return s.move(1, 1) }, "lapsed"},
		{undo, func(s *stage) (*Event, error) { return s.move(0, 0) }, "lapsed"},
	} {
		s := startRace(t, ``, raceDef{})
		s.store(s.move(0, 1))
		s.store(s.offer(0, c.kind, true))
		s.store(c.end(s))
		s.wantState(1, "offers,last_offer", fmt.Sprintf(`{"kind":%q,"seat":0,"how":%q}`, c.kind, c.how))
		if !s.toMove(0) {
			s.store(s.move(1, 1))
		}
		s.store(s.move(0, 1))
		s.wantState(1, "last_offer", "")
	}
}
