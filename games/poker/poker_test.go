package poker

import (
	"testing"

	"github.com/parlor/parlor/games/gametest"
)

func TestRandomMatches(t *testing.T) { gametest.RunMatches(t, Game, 24) }
