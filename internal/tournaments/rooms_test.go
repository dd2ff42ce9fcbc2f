package tournaments

import (
	"cmp"
	"errors"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/rooms"
)

// guest is a player's connection to a real room. It reads nothing but answers.
type guest struct {
	id      string
	visit   *rooms.Visit
	answers chan error
}

func (g *guest) Player() protocol.Player          { return protocol.Player{ID: g.id, Name: g.id} }
func (g *guest) Visit() *rooms.Visit              { return g.visit }
func (g *guest) Answer(err error)                 { g.answers <- err }
func (*guest) Send([]byte)                        {}
func (*guest) SendState([]byte)                   {}
func (*guest) Offer([]byte)                       {}
func (*guest) Close(int, string)                  {}
func (*guest) RoundTrip() time.Duration           { return 0 }
func (*guest) CountText(int) error                { return nil }
func (*guest) CountStart() error                  { return nil }
func (*guest) Requeue(*rooms.Visit, store.Ticket) {}

func (g *guest) ask(kind string) error {
	request, err := protocol.Decode([]byte(`{"type":"` + kind + `"}`))
	if err != nil {
		return err
	}
	g.visit.Ask(request, g)
	return <-g.answers
}

// play has a pairing's players start its match, and the second resign.
func (n *node) play(p Paired) (err error) {
	var g *guest
	for _, player := range p.Players {
		g = &guest{id: *player, answers: make(chan error, 1)}
		g.visit, err = n.house.Enter(p.Room, &protocol.Request{Type: "join"}, g)
		if err := cmp.Or(err, g.ask("ready")); err != nil {
			return err
		}
	}
	return g.ask("resign")
}

func TestMatchesThatEndedUnheardAreDecidedWithinFiveSecondsOfARestart(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		n.withHouse = true
		n.restart()
		code := n.with(crowd(1024)...)
		testbed.Must(t, n.Begin(code, "host"))
		n.pass(1)
		view, err := n.View(code)
		testbed.Must(t, errors.Join(err, n.play(view.Rounds[0][0])))
		n.pass(1)
		same(t, "the results with the node up", n.field(code, "rounds.0.#.results|#"), "1")

		n.Tournaments.Close()
		var matches errgroup.Group
		for _, p := range view.Rounds[0][1:] {
			matches.Go(func() error { return n.play(p) })
		}
		testbed.Must(t, matches.Wait())
		n.store.distance.Store(int64(20 * time.Millisecond))
		n.restart()
		n.pass(5)
		same(t, "the round, the results before it and its rooms", n.field(code, "[round,rounds.0.#.results|#,rounds.1.#.room|#]"), "[2,512,512]")
	})
}
