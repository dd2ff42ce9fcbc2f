package engine

import (
	"errors"
	"fmt"
	"time"

	"github.com/parlor/parlor/games"
)

const maxWait = time.Hour

var errNoWait = errors.New("the match is not waiting for time to pass")

// Wait gives the wait that is running, or the zero Wait.
func (m *Match) Wait() games.Wait {
	if m.stopped != notStopped {
		return games.Wait{}
	}
	return m.wait
}

// Elapse takes the step that a wait was for.
func (m *Match) Elapse() error {
	switch {
	case m.Over():
		return ErrOver
	case m.wait.Length == 0:
		return errNoWait
	}
	m.remember(pastStep{elapsed: true})
	m.rules.State().(games.Timer).Elapse((*games.Rand)(m.rng))
	m.refreshTurn()
	return nil
}

func (m *Match) refreshWait() {
	timer, waits := m.rules.State().(games.Timer)
	if !waits {
		return
	}
	m.wait = timer.Wait()
	switch length := m.wait.Length; {
	case length == 0:
		m.wait = games.Wait{}
	case length < 0 || length > maxWait:
		panic(fmt.Sprintf("a wait must be from 0 to %v, and not %v", maxWait, length))
	}
}
