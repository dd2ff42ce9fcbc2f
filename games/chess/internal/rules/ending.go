package rules

// Ending is how the rules end a game. It is empty while the game goes on.
type Ending string

// The endings. All but Checkmate are draws, and none has to be claimed.
const (
	Checkmate  Ending = "checkmate"
	Stalemate  Ending = "stalemate"
	Material   Ending = "material"
	Repetition Ending = "repetition"
	FiftyMoves Ending = "fifty_moves"
)

// Game is a position with its past, which decides repetitions.
type Game struct {
	Position
	// Past has the hash of each earlier position, in order.
	Past []uint64
}

// Play makes a legal move. A copy of the game shares Past, so only one of the two may be played on at a time.
func (g *Game) Play(m Move) {
	g.Past = append(g.Past, g.Hash())
	g.Position.Play(m)
}

// Ending says whether the game is over, and how.
func (g *Game) Ending() Ending {
	stuck := !g.CanMove()
	switch {
	case stuck && g.InCheck():
		return Checkmate
	case stuck:
		return Stalemate
	case g.Dead():
		return Material
	case g.Repeats(g.Past) >= 2:
		return Repetition
	case g.Quiet >= 100:
		return FiftyMoves
	}
	return ""
}

// Repeats counts how often the position is among those that led to it.
func (p *Position) Repeats(past []uint64) (times int) {
	hash := p.Hash()
	for back := 4; back <= min(p.Quiet, len(past)); back += 2 {
		if past[len(past)-back] == hash {
			times++
		}
	}
	return times
}

// Dead reports whether the kings have with them only one knight, or only bishops on one colour, or nothing.
func (p *Position) Dead() bool {
	rest, bishops := p.Occupied()&^p.pieces[King], p.pieces[Bishop]
	return rest == p.pieces[Knight] && rest.Count() == 1 || rest == bishops&darkSquares || rest == bishops&^darkSquares
}

// CanMate reports whether the pieces on the board allow a side to mate, if the other side helps.
func (p *Position) CanMate(side Side) bool {
	ours, theirs := p.sides[side]&^p.pieces[King], p.sides[side.Other()]&^p.pieces[King]
	bishops := p.pieces[Bishop]
	switch {
	case ours == 0:
		return false
	case ours.Count() == 1 && ours&p.pieces[Knight] != 0:
		return theirs&^p.pieces[Queen] != 0
	case ours&^bishops == 0:
		bothColours := bishops&darkSquares != 0 && bishops&^darkSquares != 0
		return bothColours || theirs&(p.pieces[Pawn]|p.pieces[Knight]) != 0
	}
	return true
}

// OverOneMinor reports whether a side has more than its king and one bishop or knight.
func (p *Position) OverOneMinor(side Side) bool {
	rest := p.sides[side] &^ p.pieces[King]
	return rest.Count() > 1 || rest&^(p.pieces[Bishop]|p.pieces[Knight]) != 0
}
