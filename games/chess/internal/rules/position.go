package rules

import "math/rand/v2"

// Position is all that decides which moves are legal. It holds no pointer, so a copy is a position of its own.
type Position struct {
	// Side is to move.
	Side Side
	// Quiet counts the plies since the last capture or pawn move.
	Quiet int

	plies   int
	on      [64]Piece
	sides   [2]Squares
	pieces  [King + 1]Squares
	castles Squares // the rooks that may yet castle
	passant Squares // where a pawn can legally capture in passing, if anywhere
	placing uint64  // the hash of what stands where
}

// On gives the piece on a square, or None.
func (p *Position) On(s Square) Piece { return p.on[s] }

// Of gives where a side's pieces stand.
func (p *Position) Of(side Side) Squares { return p.sides[side] }

// Where gives where the pieces of a kind stand, of both sides.
func (p *Position) Where(piece Piece) Squares { return p.pieces[piece] }

// Occupied gives where any piece stands.
func (p *Position) Occupied() Squares { return p.sides[White] | p.sides[Black] }

// KingOf gives where a side's king stands.
func (p *Position) KingOf(side Side) Square { return (p.pieces[King] & p.sides[side]).First() }

// InCheck reports whether the king of the side to move is attacked.
func (p *Position) InCheck() bool { return p.attackers(p.KingOf(p.Side), p.Occupied()) != 0 }

// attackers gives the opponent's pieces that would attack a square if just these were occupied.
func (p *Position) attackers(s Square, occupied Squares) Squares {
	return p.sides[p.Side.Other()] & (pawnAttacks[p.Side][s]&p.pieces[Pawn] |
		knightAttacks[s]&p.pieces[Knight] |
		diagonals[s].upTo(occupied)&(p.pieces[Bishop]|p.pieces[Queen]) |
		straights[s].upTo(occupied)&(p.pieces[Rook]|p.pieces[Queen]) |
		kingAttacks[s]&p.pieces[King])
}

// Captured gives the piece that a move takes, or None.
func (p *Position) Captured(m Move) Piece { return p.on[p.victim(m)] }

// victim is the square whose piece a move takes, if it takes one.
func (p *Position) victim(m Move) Square {
	if p.on[m.From] == Pawn && p.passant.Has(m.To) {
		return m.To ^ 8
	}
	return m.To
}

// Play makes a legal move.
func (p *Position) Play(m Move) {
	us, piece, victim := p.Side, p.on[m.From], p.victim(m)
	captured := p.on[victim]
	if captured != None {
		p.lift(us.Other(), victim)
	}
	if p.isCastling(m) {
		rook := castlingRook(m)
		p.lift(us, rook.From)
		p.put(us, Rook, rook.To)
	}
	p.lift(us, m.From)
	p.put(us, max(piece, m.Promotion), m.To)

	p.castles &^= m.From.Set() | m.To.Set()
	if piece == King {
		p.castles &^= firstRank << Square(0).For(us)
	}
	quiet := p.Quiet + 1
	if piece == Pawn || captured != None {
		quiet = 0
	}
	p.Pass()
	p.Quiet = quiet
	if piece == Pawn && m.From^m.To == 16 {
		p.allowPassant(m.To ^ 8)
	}
}

// Pass hands the turn over. The rules have no such move, but a search learns from it.
func (p *Position) Pass() {
	p.Side, p.passant, p.Quiet = p.Side.Other(), 0, 0
	p.plies++
}

// allowPassant notes the square that a pawn has skipped only if it can be taken there,
// because positions with the same possible moves are the same position.
func (p *Position) allowPassant(skipped Square) {
	p.passant = skipped.Set()
	for from := range (pawnAttacks[p.Side.Other()][skipped] & p.pieces[Pawn] & p.sides[p.Side]).All {
		if p.keepsKingSafe(Move{From: from, To: skipped}) {
			return
		}
	}
	p.passant = 0
}

func (p *Position) put(side Side, piece Piece, s Square) {
	p.on[s] = piece
	p.flip(side, piece, s)
}

func (p *Position) lift(side Side, s Square) {
	p.flip(side, p.on[s], s)
	p.on[s] = None
}

func (p *Position) flip(side Side, piece Piece, s Square) {
	p.sides[side] ^= s.Set()
	p.pieces[piece] ^= s.Set()
	p.placing ^= hashes[side][piece][s]
}

// Hash is equal for positions that count as the same in a repetition.
func (p *Position) Hash() uint64 {
	// The three terms have no bit in common, and an odd factor spreads them without losing any.
	return p.placing ^ (uint64(p.castles)|uint64(p.passant)|uint64(p.Side)<<1)*0x9e3779b97f4a7c15
}

var hashes = func() (all [2][King + 1][64]uint64) {
	fixed := rand.NewPCG(1, 2)
	for side := range all {
		for piece := range all[side] {
			for s := range all[side][piece] {
				all[side][piece][s] = fixed.Uint64()
			}
		}
	}
	return all
}()
