package rules

const kingsHome Square = 4

func (p *Position) isCastling(m Move) bool {
	return p.on[m.From] == King && m.From == kingsHome.For(p.Side) && (m.To == m.From+2 || m.To == m.From-2)
}

// castlingRook gives the rook's part of a castling.
func castlingRook(king Move) Move {
	if king.To > king.From {
		return Move{From: king.From + 3, To: king.From + 1}
	}
	return Move{From: king.From - 4, To: king.From - 1}
}

// castlingTowards gives the king's move when it castles on the side of that square.
func castlingTowards(king, s Square) Move {
	if s > king {
		return Move{From: king, To: king + 2}
	}
	return Move{From: king, To: king - 2}
}

func (p *Position) castlings(king Square) (open Squares) {
	for rook := range (p.castles & p.sides[p.Side]).All {
		if m := castlingTowards(king, rook); p.whyNotCastle(m) == "" {
			open |= m.To.Set()
		}
	}
	return open
}

// whyNotCastle gives nothing if the castling is legal.
func (p *Position) whyNotCastle(king Move) string {
	rook, occupied := castlingRook(king), p.Occupied()
	switch {
	case !p.castles.Has(rook.From):
		return "you cannot castle once the king or that rook has moved, or the rook is taken"
	case !straights[king.From].upTo(occupied).Has(rook.From):
		return "you cannot castle with a piece between the king and the rook"
	case p.InCheck():
		return "you cannot castle out of check"
	case p.attackers(rook.To, occupied) != 0:
		return "you cannot castle across a square that is attacked"
	case p.attackers(king.To, occupied) != 0:
		return "you cannot castle into check"
	}
	return ""
}
