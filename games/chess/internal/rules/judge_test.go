package rules

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corentings/chess/v2"
)

var randomGames = flag.Uint64("games", 10, "how many random games to hold against another implementation")

// judge follows a game with corentings/chess, which shares no code with this package.
type judge struct {
	position *chess.Position
	moves    []chess.Move
	// The library's own count tells positions apart by a double step that no pawn can take.
	seen  map[string]int
	times int
}

func (j *judge) reach(position *chess.Position) (legal []string) {
	j.position, j.moves = position, position.ValidMoves()
	for _, move := range j.moves {
		legal = append(legal, move.String())
	}
	slices.Sort(legal)
	same := strings.Join(append(strings.Fields(position.String())[:3], legal...), " ")
	j.seen[same]++
	j.times = j.seen[same]
	return legal
}

// fen leaves out a square on which no pawn can legally capture in passing.
func (j *judge) fen() string {
	fields := strings.Fields(j.position.String())
	for _, move := range j.moves {
		if move.HasTag(chess.EnPassant) {
			return strings.Join(fields, " ")
		}
	}
	fields[3] = "-"
	return strings.Join(fields, " ")
}

func (j *judge) ending() Ending {
	switch status := j.position.Status(); {
	case status == chess.Checkmate:
		return Checkmate
	case status == chess.Stalemate:
		return Stalemate
	case j.position.HalfMoveClock() == 0 && j.lacksMaterial():
		return Material
	case j.times == 3:
		return Repetition
	case j.position.HalfMoveClock() == 100:
		return FiftyMoves
	}
	return ""
}

func (j *judge) lacksMaterial() bool {
	from, err := chess.FEN(j.position.String())
	return err == nil && chess.NewGame(from).Method() == chess.InsufficientMaterial
}

func TestRandomGamesAgreeWithAnotherImplementation(t *testing.T) {
	endings, plies := map[Ending]int{}, 0
	for seed := range *randomGames {
		game, err := playBeforeJudge(rand.New(rand.NewPCG(seed, seed)))
		if err != nil {
			t.Fatalf("seed %d, at %s: %v", seed, game.FEN(), err)
		}
		endings[game.Ending()]++
		plies += len(game.Past)
	}
	t.Logf("%d plies, and the endings %v", plies, endings)
	if *randomGames >= 1000 && len(endings) < 5 {
		t.Error("some ending was never judged")
	}
}

func playBeforeJudge(rng *rand.Rand) (Game, error) {
	game, j := Game{Position: Start}, judge{seen: map[string]int{}}
	for legal := j.reach(chess.StartingPosition()); ; {
		var ours []string
		for _, m := range game.Moves(nil) {
			ours = append(ours, m.String())
		}
		switch slices.Sort(ours); {
		case !slices.Equal(ours, legal):
			return game, fmt.Errorf("the moves are %v, want %v", ours, legal)
		case game.FEN() != j.fen():
			return game, fmt.Errorf("want the FEN %s", j.fen())
		case game.Ending() != j.ending():
			return game, fmt.Errorf("the ending is %q, want %q", game.Ending(), j.ending())
		case game.Ending() != "":
			return game, nil
		}
		text := legal[rng.IntN(len(legal))]
		m, _ := ParseMove(text)
		// In the library's list, a promotion to any piece gives check if one to a queen does. It reads them rightly.
		theirs, _ := chess.UCINotation{}.Decode(j.position, text)
		if want := (chess.AlgebraicNotation{}).Encode(j.position, theirs); game.SAN(m) != want {
			return game, fmt.Errorf("%s is written %s, want %s", text, game.SAN(m), want)
		}
		game.Play(m)
		legal = j.reach(j.position.Update(theirs))
	}
}
