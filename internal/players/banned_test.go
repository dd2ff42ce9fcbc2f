package players

import (
	"errors"
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestOthersTakeTheStandingsOfBannedPlayers(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		for i := range BoardSize + 10 {
			player := Standing{ID: fmt.Sprintf("p%03d", i), Name: "P", Tally: Tally{Won: 200 - i/2, Lost: i}}
			testbed.Must(t, errors.Join(s.AddTally("game", player, 1, "mark"), s.AddTally("game", player, 1, "mark")))
		}
		s.banned = func(player string) bool { return player < "p005" }
		board := storetest.Got(s.Leaderboard("game"))
		storetest.Reads(t, "the first and the last", []Standing{board[0], board[len(board)-1]}, "[{p005 P {198 5 0}} {p104 P {148 104 0}}]")
	})
}
