package rules

import (
	"strings"
	"testing"
)

const (
	start   = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	corners = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
)

func mustParse(t *testing.T, text string) Move {
	t.Helper()
	m, ok := ParseMove(text)
	if !ok {
		t.Fatalf("%q is no move", text)
	}
	return m
}

// play fails the test if a move is illegal, or comes after the end.
func play(t *testing.T, fen, moves string) *Game {
	t.Helper()
	game := &Game{Position: FromFEN(fen)}
	for text := range strings.FieldsSeq(moves) {
		m := mustParse(t, text)
		if !game.Legal(m) || game.Ending() != "" {
			t.Fatalf("%s cannot be played at %s: %s%s", text, game.FEN(), game.Why(m), game.Ending())
		}
		game.Play(m)
	}
	return game
}

func TestEndings(t *testing.T) {
	const knights, kings = " g8f6 g1f3 f6g8 f3g1", " e8d8 e1d1 d8e8 d1e1"
	for name, c := range map[string]struct {
		fen, moves string
		want       Ending
	}{
		"the shortest mate":                 {start, "f2f3 e7e5 g2g4 d8h4", Checkmate},
		"no move and no check":              {"7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "g5g6", Stalemate},
		"the start for the third time":      {start, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", Repetition},
		"a double step that none can take":  {start, "e2e4" + knights + knights, Repetition},
		"a double step that one could take": {"4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1", "e2e4" + kings + kings, ""},
		"the same, once more":               {"4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1", "e2e4" + kings + kings + " e8d8", Repetition},
		"a double step and a pinned pawn":   {"4k3/8/8/8/4p3/8/3P4/K3R3 w - - 0 1", "d2d4" + strings.Repeat(" e8d8 a1b1 d8e8 b1a1", 2), Repetition},
		"castling lost in between":          {corners, strings.Repeat(" e1e2 e8e7 e2e1 e7e8", 2), ""},
		"the other side to move":            {"k7/p7/8/8/8/8/P7/7K w - - 0 1", "h1g1 a8b8 g1g2 b8a8 g2h1 a8b8 h1g1 b8a8 g1h1", ""},
		"the hundredth quiet ply":           {"7k/8/6K1/8/8/8/8/R7 w - - 98 80", "a1a2 h8g8", FiftyMoves},
		"mate on the hundredth":             {"7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8", Checkmate},
		"a pawn on the hundredth":           {"7k/8/6K1/8/8/8/P7/8 w - - 99 80", "a2a3", ""},
		"bare kings":                        {"7k/8/8/8/8/8/1q6/K7 w - - 0 1", "a1b2", Material},
		"one knight":                        {"7k/P7/8/8/8/8/8/K7 w - - 0 1", "a7a8n", Material},
		"one bishop":                        {"7k/P7/8/8/8/8/8/K7 w - - 0 1", "a7a8b", Material},
		"bishops on one colour":             {"5b1k/8/8/8/8/8/7B/K1B5 w - - 0 1", "", Material},
		"bishops on both colours":           {"4b2k/8/8/8/8/8/8/K1B5 w - - 0 1", "", ""},
		"a knight each":                     {"4n2k/8/8/8/8/8/8/K1N5 w - - 0 1", "", ""},
		"a knight and a bishop":             {"4n2k/8/8/8/8/8/8/K1B5 w - - 0 1", "", ""},
	} {
		if got := play(t, c.fen, c.moves).Ending(); got != c.want {
			t.Errorf("%s: the ending is %q, want %q", name, got, c.want)
		}
	}
}

func TestOverOneMinor(t *testing.T) {
	for rank, want := range map[string]bool{"K7": false, "KN6": false, "KB6": false, "KP6": true, "KR6": true, "KQ6": true, "KNN5": true, "KBN5": true} {
		if p := FromFEN("6qk/8/8/8/8/8/" + rank + "/8 w - - 0 1"); p.OverOneMinor(White) != want {
			t.Errorf("%s: want %v", rank, want)
		}
	}
}

func TestSAN(t *testing.T) {
	const queens = "8/k7/8/8/4Q2Q/8/8/K6Q w - - 0 1"
	for _, c := range [][3]string{
		{start, "g1f3", "Nf3"},
		{corners, "e1g1", "O-O"},
		{corners, "e1c1", "O-O-O"},
		{corners, "a1a8", "Rxa8+"},
		{queens, "e4e1", "Qee1"},
		{queens, "h1e1", "Q1e1"},
		{queens, "h4e1", "Qh4e1"},
		{"4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3", "Nc3"}, // the other knight is pinned
		{"4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6", "exd6"},
		{"3r3k/4P1pp/8/8/8/8/8/K7 w - - 0 1", "e7d8q", "exd8=Q#"},
	} {
		if p := FromFEN(c[0]); p.SAN(mustParse(t, c[1])) != c[2] {
			t.Errorf("%s at %s is %s, want %s", c[1], c[0], p.SAN(mustParse(t, c[1])), c[2])
		}
	}
}

func TestFENNamesOnlyALegalCaptureInPassing(t *testing.T) {
	for moves, want := range map[string]string{
		"e2e4":                "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
		"e2e4 a7a6 e4e5 d7d5": "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3",
	} {
		if got := play(t, start, moves).FEN(); got != want {
			t.Errorf("%s gives %s, want %s", moves, got, want)
		}
	}
}

func TestMalformedMovesAreNotRead(t *testing.T) {
	for _, text := range []string{"", "e4", "Nf3", "E2E4", "e2-e4", "e2e9", "i2e4", "e0e4", "e7e8k", "e7e8p", "e7e8Q", "e2e4 ", "e7e8qq", "é2e"} {
		if m, ok := ParseMove(text); ok {
			t.Errorf("%q is read as %v", text, m)
		}
	}
}

func TestReasons(t *testing.T) {
	const promoting = "7k/P7/8/8/8/8/8/K7 w - - 0 1"
	for _, c := range [][3]string{
		{start, "e3e4", "there is no piece on e3"},
		{start, "e7e5", "the pawn on e7 is Black's, and you play White"},
		{start, "g1g1", "the knight is already on g1"},
		{start, "d1d2", "your own pawn is on d2"},
		{start, "g1g3", "a knight moves two squares one way"},
		{start, "e2e5", "a pawn moves one square forward"},
		{start, "e2d3", "a pawn moves diagonally only to capture"},
		{start, "f1c4", "another piece is in the bishop's way to c4"},
		{start, "e2e4q", "only a pawn that reaches the last rank"},
		{start, "e1g1", "a piece between the king and the rook"},
		{"4k3/8/8/8/8/4n3/4P3/4K3 w - - 0 1", "e2e3", "a pawn cannot capture straight ahead"},
		{"4k3/8/8/8/8/4n3/4P3/4K3 w - - 0 1", "e2e4", "in the pawn's way"},
		{corners, "e1h1", "move the king two squares, to g1"},
		{"4k3/8/8/8/8/8/8/R3K2R w K - 0 1", "e1c1", "once the king or that rook has moved"},
		{"k3r3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1g1", "out of check"},
		{"k4r2/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "across a square that is attacked"},
		{"k5r1/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "into check"},
		{"k4r2/8/8/8/8/8/8/4K2R w K - 0 1", "e1f2", "your king would be in check on f2"},
		{"k3r3/8/8/8/8/8/8/4K2R w K - 0 1", "h1h2", "your king is in check"},
		{"k3r3/8/8/8/8/8/4N3/4K3 w - - 0 1", "e2c3", "the knight on e2 is pinned"},
		{promoting, "a7a8", "a7a8q for a queen"},
	} {
		if p := FromFEN(c[0]); !strings.Contains(p.Why(mustParse(t, c[1])), c[2]) {
			t.Errorf("%s at %s: %q, want %q", c[1], c[0], p.Why(mustParse(t, c[1])), c[2])
		}
	}
}

func TestJustTheIllegalMovesHaveAReason(t *testing.T) {
	for fen := range perftCounts {
		p, legal := FromFEN(fen), 0
		for i := range 64 * 64 {
			for _, promotion := range []Piece{None, Knight, Bishop, Rook, Queen} {
				m := Move{Square(i / 64), Square(i % 64), promotion}
				if p.Legal(m) != (p.Why(m) == "") {
					t.Fatalf("%v at %s: legal is %v, and the reason %q", m, fen, p.Legal(m), p.Why(m))
				} else if p.Legal(m) {
					legal++
				}
			}
		}
		if legal != perftCounts[fen][0] {
			t.Errorf("%s has %d legal moves, want %d", fen, legal, perftCounts[fen][0])
		}
	}
}
