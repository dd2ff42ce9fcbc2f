package table

import (
	"encoding/json"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// BenchmarkFrame encodes one move of dice for both players.
func BenchmarkFrame(b *testing.B) {
	t, scene := &newRoom(b, `"game":"dice"`).begin().Table, Scene{Room: "K7QW2M", Online: everyone}
	b.Run("by hand", func(b *testing.B) {
		buf := make([]byte, 0, 1024)
		for b.Loop() {
			head := t.AppendHead(buf, scene)
			t.AppendTail(head, 0)
			t.AppendTail(head, 1)
		}
	})
	b.Run("encoding/json", func(b *testing.B) {
		for b.Loop() {
			for at := range t.Seats {
				protocol.Encode(struct {
					Type, Room, Game, Phase, Match, Commit, Banner string
					Seq, Spectators, Clock, Seat, N                int
					Options                                        games.Options
					Seats                                          []Seat
					Turn                                           []int
					Moves, View                                    json.RawMessage
				}{
					"state", scene.Room, t.Game, t.Phase(), t.Match.Match, t.commit, t.play.Banner(), 1, 0, t.Seconds, at, 0,
					t.Options, t.Seats, t.play.Turn(), must(t.play.Moves(at)), must(t.play.View(at)),
				})
			}
		}
	})
}
