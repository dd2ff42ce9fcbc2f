package rules

import "testing"

// perftCounts has the published number of lines from each position, at one ply and on.
var perftCounts = map[string][]int{
	"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1":                 {20, 400, 8902, 197281, 4865609},
	"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1":     {48, 2039, 97862, 4085603},
	"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1":                                {14, 191, 2812, 43238, 674624},
	"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1":         {6, 264, 9467, 422333},
	"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8":                {44, 1486, 62379, 2103487},
	"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10": {46, 2079, 89890, 3894594},
}

// perft counts the lines of so many plies.
func perft(p *Position, depth int) (lines int) {
	moves := p.Moves(make([]Move, 0, MostMoves))
	if depth == 1 {
		return len(moves)
	}
	for _, m := range moves {
		after := *p
		after.Play(m)
		lines += perft(&after, depth-1)
	}
	return lines
}

func TestPublishedPerftCounts(t *testing.T) {
	for fen, counts := range perftCounts {
		p := FromFEN(fen)
		if p.FEN() != fen {
			t.Errorf("%s is written as %s", fen, p.FEN())
		}
		for i, want := range counts {
			if got := perft(&p, i+1); got != want {
				t.Errorf("%s has %d lines of %d plies, want %d", fen, got, i+1, want)
			}
		}
	}
}
