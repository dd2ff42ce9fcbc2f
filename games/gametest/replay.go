package gametest

import (
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/parlor/parlor/internal/engine"
)

// replayAtAnotherTime compares every frame with a replay's. It is the year 2000
// in synctest's bubble, so even a game that reads only the date is found out.
func (tr *trial) replayAtAnotherTime(t *testing.T) (err error) {
	synctest.Test(t, func(*testing.T) {
		defer catch(&err)
		m := tr.game.Start(tr.deal)
		for i, first := range tr.frames {
			if i > 0 {
				err = tr.steps[i-1].apply(m)
			}
			if err == nil {
				err = first.compare(m)
			}
			if err != nil {
				err = replayDiffers(i, err)
				return
			}
		}
	})
	return err
}

// replayUnwatched makes the first moves with no look in between, as a server
// does when it loads a room, and gives the match as it then stands.
func (tr *trial) replayUnwatched(steps int) (*engine.Match, error) {
	m := tr.game.Start(tr.deal)
	for i, s := range tr.steps[:steps] {
		if err := s.apply(m); err != nil {
			return nil, replayDiffers(i+1, err)
		}
	}
	if err := tr.frames[steps].compare(m); err != nil {
		return nil, replayDiffers(steps, err)
	}
	return m, nil
}

func replayDiffers(steps int, how error) error {
	return differs(fmt.Sprintf("a replay differs after %d moves", steps), how)
}

func differs(what string, how error) error {
	return fmt.Errorf("the game is not pure: %s. Look for map order, the clock, "+
		"global state or randomness, or a change outside Apply\n%w", what, how)
}
