package crowd

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

// The bank outlasts a match's faults, so a timeout is always the server's mistake.
var chess = protocol.Request{Type: "create", Game: "chess", Bank: 120, Increment: 2}

// book has whole games, since one of random moves would outlast the test.
var book = []string{
	"f2f3 e7e5 g2g4 d8h4",
	"e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7",
	"e2e4 e7e5 d1h5 e8e7 h5e5",
	"e2e4 e7e6 e4e5 g7g5 d2d4 f7f5 d1h5 e8e7 c1g5 g8f6 g5f6",
	"g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8",
}

// pliesOf is 0 in any other game.
func pliesOf(state testbed.State) int { return int(state.Get("view.san.#").Int()) }

// Moves gives the moves to choose from. In chess they are the next of each game in the book that has gone as this one has.
func Moves(state gjson.Result) (moves []gjson.Result) {
	if state.Get("game").Str != chess.Game {
		return state.Get("you.moves").Array()
	}
	var played strings.Builder
	for _, move := range state.Get("view.moves").Array() {
		played.WriteString(move.Str + " ")
	}
	for _, game := range book {
		if rest, follows := strings.CutPrefix(game, played.String()); follows {
			moves = append(moves, gjson.Parse(strconv.Quote(strings.Fields(rest)[0])))
		}
	}
	return moves
}
