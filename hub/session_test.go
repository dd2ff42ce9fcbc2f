package hub_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestATokenIsTheSamePlayerOnAnyNode(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada := a.Dial(t)
		ada.Queue("dice").WantError("hello_first")
		ada.Send("hello", fields{"name": "\u200b"}).WantError("bad_name")
		ada.Send("hello", fields{"name": "Ada", "token": "made up"}).WantError("bad_token")
		ada.Greet(fields{"name": " Ada "})
		ada.Send("hello", fields{"name": "Ada"}).WantError("bad_request")
		ada.Send("ping", nil).Want("pong")
		room := ada.Create("dice")

		again := ada.Again(b.Site)
		same(t, "the player", again.ID+again.Name, ada.ID+"Ada")
		same(t, "the player's rooms", again.Welcome.Get("rooms").Raw, `["`+room+`"]`)
		same(t, "the lines of the log with the token", a.log.count(ada.Token)+b.log.count(ada.Token), 0)
		same(t, "the lines with the player and the room", a.log.count(`"player":"`+ada.ID+`","room":"`+room), 1)
	})
}

func TestRequestsTakeEffectInOrderAndABadOneChangesNothing(t *testing.T) {
	t.Parallel()
	ada := open(t, hub.Config{}).Dial(t)
	for _, text := range []string{
		`{"type":"hello","name":"Ada"}`, `{"type":"create","game":"dice","bots":1}`, `roll!`, `{"type":"ready"}`, `{"type":"move","n":0,"move":"roll"}`,
	} {
		ada.Write(text)
	}
	ada.Await("the first roll", func(s testbed.State) bool { return s.You.N == 1 })
	same(t, "the error", ada.Next("error").Outcome(), "bad_request")
	same(t, "replies that nobody asked for", len(ada.Unread("ok"))+len(ada.Unread("error")), 0)
}

func TestAConnectionIsInOnePlace(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "Ada"), b.Hello(t, "Lin")
		room := ada.Create("dice")
		lin.Join("https://example.com/r/" + strings.ToLower(room)).WantOK()
		ada.Join("K7QW2M").WantError("room_not_found")
		ada.Queue("blackjack").WantError("bad_options")
		testbed.StartMatch(ada, lin)

		ada.Queue("rps").WantOK()
		lin.Await("Ada offline", func(s testbed.State) bool { return !s.Seats[0].Online })
		ada.Move(0, "roll").WantError("not_in_room")
		b.shows(t, "/api/lobby", "queues", `{"rps":1}`)
		ada.Join(room).WantOK()
		ada.Move(0, "roll").WantOK()
		b.shows(t, "/api/lobby", "queues", `{}`)
	})
}

func TestDetachLeavesTheRoomOrTheQueueAndKeepsTheSeat(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin, kim := a.Hello(t, "Ada"), b.Hello(t, "Lin"), a.Hello(t, "Kim")
		ada.Send("detach", nil).WantOK()
		room := ada.Create("dice")
		lin.Join(room).WantOK()
		kim.Watch(room).WantOK()
		testbed.StartMatch(ada, lin)
		lin.Sees("spectators", "1")

		ada.Send("detach", nil).WantOK()
		kim.Send("detach", nil).WantOK()
		state := lin.Await("Ada and Kim gone", func(s testbed.State) bool { return !s.Seats[0].Online && s.Get("spectators").Int() == 0 })
		same(t, "the phase and the seat", []string{state.Phase, state.Seats[0].ID}, []string{"playing", ada.ID})
		ada.Move(0, "roll").WantError("not_in_room")

		ada.Queue("rps").WantOK()
		b.shows(t, "/api/lobby", "queues", `{"rps":1}`)
		ada.Send("detach", nil).WantOK()
		b.shows(t, "/api/lobby", "queues", `{}`)
		ada.Join(room).WantOK()
		ada.Move(0, "roll").WantOK()
	})
}

func TestClosingDrainsAndLosesNothing(t *testing.T) {
	t.Parallel()
	cfg := hub.Config{Data: t.TempDir()}
	n := open(t, cfg)
	ada := n.Hello(t, "Ada")
	room := ada.Create("dice", fields{"bots": 1})
	testbed.StartMatch(ada)
	ada.Move(0, "roll").WantOK()
	backup, err := n.hub.Backup()
	testbed.Must(t, err)
	testbed.Must(t, n.hub.Close())
	same(t, "the close code", ada.CloseCode(), 1012)
	same(t, "the statuses", []int{n.Status("/healthz"), n.Status("/readyz"), n.Status("/ws")}, []int{200, 503, 503})

	for _, dir := range []string{cfg.Data, backup} {
		back := ada.Again(open(t, hub.Config{Data: dir}).Site)
		back.Join(room).WantOK()
		back.Move(1, "roll").WantOK()
	}
}

func TestASitesOwnLogInReplacesTokens(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Identify: func(r *http.Request) (hub.Player, error) {
		id, name, ok := strings.Cut(r.Header.Get("Cookie"), "=")
		if !ok {
			return hub.Player{}, errors.New("a secret of the site's")
		}
		return hub.Player{ID: id, Name: name}, nil
	}})
	for _, stranger := range []testbed.Site{n.Site, n.With("Cookie", "no/slashes=Ada")} {
		same(t, "a stranger's handshake", handshake(t, stranger), http.StatusForbidden)
	}
	ada := n.With("Cookie", "user:7=Ada").Dial(t).Greet(fields{"name": "Someone else", "token": "whatever"})
	same(t, "the welcome", ada.Welcome.Get("[player,token]").Raw, `[{"id":"user:7","name":"Ada"}]`)
	room := ada.Create("dice")
	nameless := n.With("Cookie", "user:7=").Hello(t, "Countess")
	same(t, "the welcome", nameless.Welcome.Get("[player.name,rooms]").Raw, `["Countess",["`+room+`"]]`)
}
