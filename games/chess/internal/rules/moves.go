package rules

import "slices"

// Move takes a piece from one square to another. Castling is the king's move.
type Move struct {
	From, To  Square
	Promotion Piece
}

// MostMoves is more than any position has.
const MostMoves = 256

// Moves appends the legal moves to a list.
func (p *Position) Moves(list []Move) []Move { return p.between(list, Everywhere, Everywhere) }

// MovesTo appends the legal moves that end on one of these squares.
func (p *Position) MovesTo(list []Move, to Squares) []Move { return p.between(list, Everywhere, to) }

// Legal reports whether the move may be made.
func (p *Position) Legal(m Move) bool {
	return slices.Contains(p.between(make([]Move, 0, 4), m.From.Set(), m.To.Set()), m)
}

// CanMove is false after checkmate and stalemate.
func (p *Position) CanMove() bool {
	list := make([]Move, 0, 32)
	for from := range p.sides[p.Side].All {
		if len(p.between(list, from.Set(), Everywhere)) > 0 {
			return true
		}
	}
	return false
}

func (p *Position) between(list []Move, origins, targets Squares) []Move {
	// Most moves cannot expose the king, and are spared the test.
	king := p.KingOf(p.Side)
	risky := king.Set() | Queen.Attacks(p.Side, king, p.Occupied())
	if p.passant != 0 || p.InCheck() {
		risky = Everywhere
	}
	for from := range (origins & p.sides[p.Side]).All {
		for to := range (targets & p.destinations(from)).All {
			m := Move{From: from, To: to}
			switch {
			case risky.Has(from) && !p.keepsKingSafe(m):
			case p.promotes(m):
				list = append(list, Move{from, to, Queen}, Move{from, to, Rook}, Move{from, to, Bishop}, Move{from, to, Knight})
			default:
				list = append(list, m)
			}
		}
	}
	return list
}

// destinations gives where a piece of the side to move could go, whether or not its king would then be in check.
func (p *Position) destinations(from Square) Squares {
	piece, occupied := p.on[from], p.Occupied()
	attacks := piece.Attacks(p.Side, from, occupied) &^ p.sides[p.Side]
	switch piece {
	case Pawn:
		return attacks&(occupied|p.passant) | p.advances(from, occupied)
	case King:
		return attacks | p.castlings(from)
	}
	return attacks
}

// advances gives the one or two squares to which a pawn can step.
func (p *Position) advances(from Square, occupied Squares) Squares {
	own := from.For(p.Side)
	open := (own + 8).For(p.Side).Set() &^ occupied
	if open != 0 && own.Rank() == 1 {
		open |= (own + 16).For(p.Side).Set() &^ occupied
	}
	return open
}

func (p *Position) promotes(m Move) bool { return p.on[m.From] == Pawn && backRanks.Has(m.To) }

func (p *Position) keepsKingSafe(m Move) bool {
	king, taken := p.KingOf(p.Side), p.victim(m).Set()
	if m.From == king {
		king = m.To
	}
	return p.attackers(king, p.Occupied()&^m.From.Set()&^taken|m.To.Set())&^taken == 0
}
