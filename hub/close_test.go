package hub_test

import (
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// endless is a game whose first move does not return until the test is over.
type endless struct{ entered, over chan struct{} }

func (endless) Turn() []int                      { return []int{0} }
func (endless) Moves(int) []string               { return []string{"loop"} }
func (endless) View(games.Viewer) int            { return 0 }
func (endless) Results() []games.Result          { return nil }
func (e endless) Apply(int, string, *games.Rand) { close(e.entered); <-e.over }

func TestCloseReturnsWhileAGameLoopsForEver(t *testing.T) {
	t.Parallel()
	state := endless{make(chan struct{}), make(chan struct{})}
	defer close(state.over)
	n := open(t, hub.Config{Games: []*games.Game{games.Define(games.Def[string, int]{
		ID: "endless", Title: "Endless",
		New: func(games.Setup, *games.Rand) games.State[string, int] { return state },
	})}})
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	room := ada.Create("endless")
	lin.Join(room).WantOK()
	testbed.StartMatch(ada, lin)
	ada.Begin("move", fields{"n": 0, "move": "loop"})
	<-state.entered
	n.Hello(t, "Sam").Begin("watch", fields{"room": room})

	closed := make(chan error, 1)
	go func() { closed <- n.hub.Close() }()
	select {
	case err := <-closed:
		testbed.Must(t, err)
	case <-time.After(testbed.Patience):
		t.Fatal("Close waits for the game")
	}
	same(t, "Lin's close code", lin.CloseCode(), 1012)
	same(t, "the lines that blame the game", n.log.count("endless loop"), 1)
}
