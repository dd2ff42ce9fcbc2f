package players

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func TestOthersTakeTheStandingsOfBannedPlayers(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		var ids []string
		for i := range store.BoardSize + 10 {
			ids = append(ids, fmt.Sprintf("p%03d", i))
		}
		testbed.Must(t, s.File(public(s.ended(0, ids...))))
		s.Banned = func(player string) bool { return player < "p005" }
		board := got(s.Leaderboard("chess"))
		same(t, "the first and the last", board[0].ID+" "+board[len(board)-1].ID, "p005 p104")
	})
}
