package rules

// Side is White or Black.
type Side uint8

// The sides, in the order in which they move.
const (
	White Side = iota
	Black
)

// Other is the opponent.
func (s Side) Other() Side { return s ^ 1 }

func (s Side) String() string { return [...]string{"White", "Black"}[s] }

// Piece is a kind of piece, of either side.
type Piece uint8

// The pieces, the least valuable first.
const (
	None Piece = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
)

// letters has each side's letter for each piece.
var letters = [2]string{" PNBRQK", " pnbrqk"}

func (p Piece) String() string {
	return [...]string{"", "pawn", "knight", "bishop", "rook", "queen", "king"}[p]
}

// Attacks gives the squares on which a piece could capture, with pieces in its way on the occupied ones.
func (p Piece) Attacks(side Side, from Square, occupied Squares) Squares {
	switch p {
	case Pawn:
		return pawnAttacks[side][from]
	case Knight:
		return knightAttacks[from]
	case Bishop:
		return diagonals[from].upTo(occupied)
	case Rook:
		return straights[from].upTo(occupied)
	case Queen:
		return diagonals[from].upTo(occupied) | straights[from].upTo(occupied)
	}
	return kingAttacks[from]
}

// step is a number of files and of ranks.
type step [2]int

var (
	pawnAttacks   = [2][64]Squares{reach(1, step{-1, 1}, step{1, 1}), reach(1, step{-1, -1}, step{1, -1})}
	knightAttacks = reach(1, step{1, 2}, step{2, 1}, step{2, -1}, step{1, -2}, step{-1, -2}, step{-2, -1}, step{-2, 1}, step{-1, 2})
	kingAttacks   = reach(1, step{0, 1}, step{1, 1}, step{1, 0}, step{1, -1}, step{0, -1}, step{-1, -1}, step{-1, 0}, step{-1, 1})
	diagonals     = crosses(step{1, 1}, step{-1, 1})
	straights     = crosses(step{1, 0}, step{0, 1})
)

// reach gives, for each square, where each of the steps leads when it is taken up to so many times.
func reach(times int, steps ...step) (reached [64]Squares) {
	for from := range Square(64) {
		for _, step := range steps {
			for n := 1; n <= times; n++ {
				if file, rank := from.File()+n*step[0], from.Rank()+n*step[1]; min(file, rank) >= 0 && max(file, rank) < 8 {
					reached[from] |= Square(8*rank + file).Set()
				}
			}
		}
	}
	return reached
}

// cross is the two lines through a square, each split into the squares above it and those below it.
type cross [2]struct{ above, below Squares }

func crosses(steps ...step) (all [64]cross) {
	for line, up := range steps {
		above, below := reach(7, up), reach(7, step{-up[0], -up[1]})
		for s := range all {
			all[s][line].above, all[s][line].below = above[s], below[s]
		}
	}
	return all
}

// upTo cuts each arm of the cross after its first occupied square.
func (c *cross) upTo(occupied Squares) (open Squares) {
	for i := range c {
		// Subtracting the nearest blocker below from those above flips just the bits from the one to the nearest of the others.
		above, below := c[i].above&occupied, c[i].below&occupied
		open |= (c[i].above | c[i].below) & (above ^ (above - (below | 1).last().Set()))
	}
	return open
}
