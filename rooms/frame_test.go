package rooms

import (
	"encoding/json"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// BenchmarkFrame encodes one move of dice for both players.
func BenchmarkFrame(b *testing.B) {
	r := &room{code: "K7QW2M", table: must(plan(testGames, request("create", diceRoom).Table))}
	t := &r.table
	t.fill()
	if err := t.restore(1, testGames); err != nil {
		b.Fatal(err)
	}
	if err := t.apply(t.start(nil, nil, freshMatch), 1, testGames); err != nil {
		b.Fatal(err)
	}
	b.Run("by hand", func(b *testing.B) {
		buf := make([]byte, 0, 1024)
		for b.Loop() {
			head := r.appendHead(buf)
			t.appendSeatTail(head, 0)
			t.appendSeatTail(head, 1)
		}
	})
	b.Run("encoding/json", func(b *testing.B) {
		for b.Loop() {
			for at := range t.Seats {
				protocol.Encode(struct {
					Type, Room, Game, Phase, Match, Commit, Banner string
					Seq, Spectators, Clock, Seat, N                int
					Options                                        games.Options
					Seats                                          []seat
					Turn                                           []int
					Moves, View                                    json.RawMessage
				}{
					"state", r.code, t.Game, t.phase(), t.Match.Match, t.commit, t.play.Banner(), 1, 0, t.Clock, at, 0,
					t.Options, t.Seats, t.play.Turn(), must(t.play.Moves(at)), must(t.play.View(at)),
				})
			}
		}
	})
}
