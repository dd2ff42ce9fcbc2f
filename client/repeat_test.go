package client

import (
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

func TestATournamentsRequestsAreRepeatedAndAPauseHolds(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada := s.player(Config{Name: "Ada"})
	form := request{Type: "organize", Name: "Cup", Game: "dice", Format: "arena", Minutes: 10}
	code := ada.send(form).Tournament
	ada.send(request{Type: "enter", Tournament: code})
	sendTwice := func(r request) {
		ada.send(request{Type: "follow", On: new(false)}) // so that no frame is under way
		ada.wire().losesNextReply.Store(true)
		ada.send(r)
	}
	form.Type, form.Tournament, form.Name = "amend", code, "Shield"
	sendTwice(form)
	sendTwice(request{Type: "pause", Tournament: code})
	ada.send(request{Type: "follow", Tournament: code})
	s.stop()
	s.start()
	ada.send(request{Type: "ping"})
	same(t, "the tournament", s.JSON(t, "/api/tournaments/"+code).Get("[name,players.0.paused]").Raw, `["Shield",true]`)
	sendTwice(request{Type: "finish", Tournament: code})
	wantCode(t, ada.try(request{Type: "finish", Tournament: code}), "not_found")
}

func TestAReconnectAcceptsNoChallenge(t *testing.T) {
	t.Parallel()
	ada, lin := startServer(t, hub.Config{}).startDice()
	lin.Resign().WantOK()
	lin.Leave().WantOK()
	ada.send(request{Type: "leave"})
	room := lin.Create("dice", testbed.Fields{"invite": ada.Welcome().Player.ID})
	ada.send(request{Type: "join", Room: room, Accept: new(false)})
	ada.wire().losesNextReply.Store(true)
	ada.send(request{Type: "ping"})
	lin.Chat("well?").WantOK()
	next[*protocol.Chat](ada)
	same(t, "whether Ada has sat down", ada.news.latest().You != nil, false)
}
