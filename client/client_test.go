package client

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

func TestRepliesAndRefusalsReachTheCaller(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada, _ := s.startDice()
	same(t, "the length of a link's code", len(ada.send(request{Type: "link"}).Code), 10)
	same(t, "the reply to ping", ada.send(request{Type: "ping"}).Type, "pong")
	wantCode(t, ada.Move(ada.ctx, 0, "fly"), "illegal_move")
	wantCode(t, ada.Move(ada.ctx, 7, "roll"), "stale_move")
	wantCode(t, ada.Move(ada.ctx, 0, strings.Repeat("x", 8<<10)), "bad_request")
	wantCode(t, ada.Move(ada.ctx, 0, strings.Repeat("x", maxRequest-40)), "illegal_move")
	wantCode(t, ada.try(request{Type: "mvoe"}), "bad_request")

	again := s.player(Config{Name: "Ada", Token: " " + ada.Welcome().Token + "\n"})
	same(t, "the player of a pasted token", again.Welcome().Player, ada.Welcome().Player)
	ada.Close()
	same(t, "the error after Close", ada.try(request{Type: "ping"}), net.ErrClosed)
}

func TestDialSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	failing := func(context.Context) (string, error) { return "", errors.New("no log-in") }
	for want, cfg := range map[string]Config{
		"not a server's address": {URL: "redis://localhost?key=secret"},
		"cannot reach":           {URL: testbed.FreeAddr(t) + "?key=secret"},
		"404 Not Found":          {URL: s.URL + "/elsewhere?key=secret"},
		"field name":             {URL: s.URL},
		"bad_token":              {URL: s.URL, Name: "Ada", Token: "secret"},
		"no log-in":              {URL: s.URL, Auth: failing},
	} {
		cfg.HTTPClient = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
		if _, err := Dial[any, any](t.Context(), cfg); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want %q and no secret", err, want)
		}
	}
}

func TestAViewThatDoesNotFitEndsTheClient(t *testing.T) {
	t.Parallel()
	c, err := Dial[struct{ Rolls string }, string](t.Context(), Config{URL: startServer(t, hub.Config{}).URL, Name: "Ada"})
	testbed.Must(t, err)
	defer c.Close()
	_, err = c.Send(t.Context(), request{Type: "create", Game: "dice", Bots: 1})
	testbed.Must(t, err)
	if _, err := c.Play(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "Rolls") {
		t.Errorf("got %v", err)
	}
}

func TestAMoveWhoseReplyIsLostCountsOnce(t *testing.T) {
	t.Parallel()
	ada, lin := startServer(t, hub.Config{}).startDice()
	ada.wire().losesNextReply.Store(true)
	testbed.Must(t, ada.Move(ada.ctx, 0, "roll"))
	same(t, "whether Ada reconnected", ada.retries.Load() > 0, true)
	lin.Sees("view.rolls.0.#", "1")
	lin.Move(0, "roll").WantOK()
	state := next(ada, func(s *diceState) bool { return len(s.View.Rolls[1]) == 1 })
	same(t, "Ada's rolls", len(state.View.Rolls[0]), 1)
}

func TestChatWhoseReplyIsLostIsNotRepeated(t *testing.T) {
	t.Parallel()
	ada, lin := startServer(t, hub.Config{}).startDice()
	lin.Chat("so that no frame is under way").WantOK()
	next[*protocol.Chat](ada)
	lin.Next("chat")
	ada.wire().losesNextReply.Store(true)
	wantCode(t, ada.try(request{Type: "chat", Text: "one"}), "unavailable")
	same(t, "the first line", lin.Next("chat").Get("text").Str, "one")
	ada.send(request{Type: "chat", Text: "two"})
	same(t, "the second line", lin.Next("chat").Get("text").Str, "two")
}

func TestASilentSocketIsReplaced(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada, lin := s.startDiceAs(Config{Name: "Ada", Patience: time.Second})
	ada.wire().deaf.Store(true)
	lin.Resign().WantOK()
	next(ada, func(s *diceState) bool { return s.Phase == "finished" })
}

func TestAPostedMoveCountsOnceThroughARestart(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	var sawTheRoll atomic.Bool
	ada, lin := s.startDiceAs(Config{Name: "Ada", OnFrame: func(frame []byte) {
		sawTheRoll.CompareAndSwap(false, gjson.GetBytes(frame, "view.rolls.0.#").Int() == 1)
	}})
	wantCode(t, ada.Post(request{Type: "chat", Text: "twice?"}), "bad_request")
	s.stop()
	testbed.Must(t, ada.Post(request{Type: "move", N: 0, Move: "roll"}))
	s.start()
	testbed.Eventually(t, "the roll to show in a frame", sawTheRoll.Load)

	room := lin.State().Room
	lin = lin.Again(s.Site)
	lin.Join(room).WantOK()
	lin.Move(0, "roll").WantOK()
	ada.wire().Close()
	same(t, "the refusal of the repeat", next(ada, func(*protocol.Error) bool { return true }).Code, "stale_move")
	testbed.Must(t, ada.Move(ada.ctx, 1, "roll"))
}

func TestARequestWhoseContextEndsIsNotSentLater(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada, _ := s.startDice()
	s.stop()
	brief, cancel := context.WithTimeout(ada.ctx, 50*time.Millisecond)
	defer cancel()
	same(t, "the error", ada.Move(brief, 0, "roll"), context.DeadlineExceeded)
	s.start()
	wantCode(t, ada.Move(ada.ctx, 1, "roll"), "stale_move")
}

func TestQueueLobbyAndTournamentComeBackAfterARestart(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada := s.player(Config{Name: "Ada"})
	ada.send(request{Type: "queue", Game: "dice"})
	ada.send(request{Type: "lobby"})
	code := ada.send(request{Type: "organize", Name: "Cup", Game: "dice", Format: "swiss"}).Tournament
	next[*protocol.Tournament](ada)
	s.stop()
	s.start()

	lin := s.Hello(t, "Lin")
	lin.Send("enter", testbed.Fields{"tournament": code}).WantOK()
	next(ada, func(m *protocol.Tournament) bool { return m.Entered == 1 })
	s.Hello(t, "Sam")
	next(ada, func(m *protocol.Lobby) bool { return m.Online == 3 })
	lin.Queue("dice").WantOK()
	same(t, "the room", next[*diceState](ada).Room, lin.State().Room)
}

func TestALostPlaceIsReported(t *testing.T) {
	t.Parallel()
	empty := t.TempDir()
	s := startServer(t, hub.Config{})
	ada, _ := s.startDice()
	s.stop()
	s.cfg.Data = empty
	s.start()
	same(t, "the code", next[*protocol.Error](ada).Code, "room_not_found")
	_, err := ada.Play(ada.ctx, roll)
	wantCode(t, err, "room_not_found")
	ada.send(request{Type: "create", Game: "dice"})
}

func TestAQueryReachesTheSitesLogInWhoseRefusalIsTheEnd(t *testing.T) {
	t.Parallel()
	var loggedOut atomic.Bool
	ada := startServer(t, hub.Config{Identify: func(r *http.Request) (hub.Player, error) {
		if loggedOut.Load() {
			return hub.Player{}, errors.New("logged out")
		}
		return hub.Player{ID: r.URL.Query().Get("user"), Name: "Ada"}, nil
	}}).player(Config{URL: "/?user=7"})
	same(t, "the id", ada.Welcome().Player.ID, "7")
	loggedOut.Store(true)
	ada.wire().Close()
	wantCode(t, ada.try(request{Type: "ping"}), "forbidden")
}

func TestAuthIsAskedForAtEachHelloUntilItIsRefused(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{Authenticate: func(_ context.Context, auth string) (hub.Player, error) {
		if auth != "good" {
			return hub.Player{}, errors.New("expired")
		}
		return hub.Player{ID: "ada", Name: "Ada"}, nil
	}})
	var asked atomic.Int64
	ada := s.player(Config{Auth: func(context.Context) (string, error) {
		switch asked.Add(1) {
		case 1, 3:
			return "good\n", nil
		case 2:
			return "", errors.New("the log-in is down")
		}
		return "old", nil
	}})
	same(t, "the player", ada.Welcome().Player, protocol.Player{ID: "ada", Name: "Ada"})
	ada.wire().Close()
	ada.send(request{Type: "ping"})
	ada.wire().Close()
	wantCode(t, ada.try(request{Type: "ping"}), "bad_auth")
	<-ada.stopped
	same(t, "the times that auth was asked for", asked.Load(), 4)
}

func TestABanIsTheEnd(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada := s.player(Config{Name: "Ada"})
	ada.send(request{Type: "queue", Game: "dice"})
	testbed.Must(t, s.hub.Load().Ban(ada.Welcome().Player.ID, 0))
	_, err := ada.Play(ada.ctx, roll)
	wantCode(t, err, "forbidden")
	<-ada.stopped
}

func TestACloseForSendingTooFastIsNotTheEnd(t *testing.T) {
	t.Parallel()
	ada := startServer(t, hub.Config{Limits: hub.Limits{Rate: 5}}).player(Config{Name: "Ada"})
	for ada.retries.Load() == 0 {
		if err := ada.try(request{Type: "ping"}); err != nil {
			wantCode(t, err, "rate_limited")
		}
	}
	testbed.Eventually(t, "a pong", func() bool { return ada.try(request{Type: "ping"}) == nil })
}

func TestUnreadMessagesAreBounded(t *testing.T) {
	n := news[any, any]{changed: make(chan struct{})}
	for seq := range int64(10) {
		n.add(&protocol.State[any, any]{Seq: seq, Phase: []string{"playing", "finished"}[seq/5]})
	}
	same(t, "the unread states", len(n.unread), 2)
	same(t, "the last of the match", n.unread[0].(*protocol.State[any, any]).Seq, 4)
	for range 2 * maxUnread {
		n.add(&protocol.Chat{})
	}
	same(t, "the unread messages", len(n.unread), maxUnread)
}

func TestAReconnectKeepsARenameAndAnErasureEndsTheClient(t *testing.T) {
	t.Parallel()
	s := startServer(t, hub.Config{})
	ada := s.player(Config{Name: "Ada"})
	welcomed := func() string {
		s.stop()
		s.start()
		ada.send(request{Type: "ping"})
		return ada.Welcome().Player.Name
	}
	same(t, "her name on a server that has not stored it", welcomed(), "Ada")
	s.player(Config{Name: "Ada", Token: ada.Welcome().Token}).send(request{Type: "rename", Name: "Bea"})
	next[*protocol.Renamed](ada)
	same(t, "her name after a rename on another device", welcomed(), "Bea")
	testbed.Must(t, s.hub.Load().Erase(ada.Welcome().Player.ID))
	<-ada.stopped
	wantCode(t, ada.try(request{Type: "ping"}), "forbidden")
}
