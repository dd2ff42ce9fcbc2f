package client

import (
	"errors"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

func TestTwoPlayAMatchThroughARestartAndThenARematch(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada, lin := s.player(Config{Name: "Ada"}), s.player(Config{Name: "Lin"})
	ada.send(request{Type: "create", Game: "dice", Clock: new(0)})
	lin.send(request{Type: "join", Room: next[*diceState](ada).Room})
	var matches []string
	for range 2 {
		linsEnd := lin.playAside(roll)
		asked := 0
		end, err := ada.Play(ada.ctx, func(*diceState) (string, error) {
			if asked++; asked == 3 && matches == nil {
				s.stop()
				s.start()
			}
			return "roll", nil
		})
		testbed.Must(t, err)
		same(t, "the moves that Ada was asked for", asked, 5)
		same(t, "the rolls", len(end.View.Rolls[0])+len(end.View.Rolls[1]), 10)
		end, err = linsEnd()
		testbed.Must(t, err)
		matches = append(matches, end.Match)
	}
	same(t, "whether the second was another match", matches[0] != matches[1], true)
}

func TestPlayAfterQueueingAgainIsInTheNewRoom(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada, lin := s.startDice()
	lin.Resign().WantOK()
	old := next(ada, func(s *diceState) bool { return s.Phase == "finished" })
	ada.send(request{Type: "queue", Game: "dice"})
	adasEnd := ada.playAside(roll)
	sam := s.player(Config{Name: "Sam"})
	sam.send(request{Type: "queue", Game: "dice"})
	_, err := sam.Play(sam.ctx, roll)
	testbed.Must(t, err)
	end, err := adasEnd()
	testbed.Must(t, err)
	same(t, "whether the room is new", end.Room != old.Room, true)
}

func TestPlayWaitsOutTheLimitOnMessages(t *testing.T) {
	t.Parallel()
	ada, lin := startServer(t, hub.Config{Limits: hub.Limits{Rate: 3}}).startDice()
	testbed.Eventually(t, "the limit", func() bool { return ada.try(request{Type: "ping"}) != nil })
	testbed.Must(t, ada.Move(ada.ctx, 0, "roll"))
	lin.Sees("view.rolls.0.#", "1")
}

func TestPlaySaysWhyItCannotGoOn(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada, lin := s.startDice()
	_, err := ada.Play(ada.ctx, func(*diceState) (string, error) { return "fly", nil })
	wantCode(t, err, "illegal_move")
	stuck := errors.New("stuck")
	_, err = ada.Play(ada.ctx, func(*diceState) (string, error) { return "", stuck })
	same(t, "the error", err, stuck)

	sam := s.player(Config{Name: "Sam"})
	_, err = sam.Play(sam.ctx, roll)
	wantCode(t, err, "not_in_room")
	sam.send(request{Type: "watch", Room: lin.State().Room})
	_, err = sam.Play(sam.ctx, roll)
	wantCode(t, err, "not_seated")

	sam.send(request{Type: "join", Room: lin.Create("dice", testbed.Fields{"host": true})})
	samsEnd := sam.playAside(roll)
	lin.Sees("seats.1.ready", "true")
	lin.Send("remove", testbed.Fields{"player": sam.Welcome().Player.ID}).WantOK()
	_, err = samsEnd()
	wantCode(t, err, "not_in_room")
	same(t, "the reason", next[*protocol.Left](sam).Reason, "removed")
}

func TestPlayOutlastsAnOpponentWhoDoesNotCome(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada := s.player(Config{Name: "Ada"})
	ada.send(request{Type: "queue", Game: "dice"})
	adasEnd := ada.playAside(roll)
	s.Hello(t, "Lin").Queue("dice").WantOK()
	same(t, "the reason", next[*protocol.Left](ada).Reason, "no_show")
	s.stop()
	s.start()
	sam := s.player(Config{Name: "Sam"})
	sam.send(request{Type: "queue", Game: "dice"})
	_, err := sam.Play(sam.ctx, roll)
	testbed.Must(t, err)
	_, err = adasEnd()
	testbed.Must(t, err)
}
