package rules

import "fmt"

// Why tells a player what is wrong with a move. It gives nothing for a legal one.
func (p *Position) Why(m Move) string {
	piece, ours := p.on[m.From], p.sides[p.Side]
	switch {
	case piece == None:
		return fmt.Sprintf("there is no piece on %v", m.From)
	case !ours.Has(m.From):
		return fmt.Sprintf("the %v on %v is %v's, and you play %v", piece, m.From, p.Side.Other(), p.Side)
	case m.From == m.To:
		return fmt.Sprintf("the %v is already on %v", piece, m.To)
	case p.isCastling(m) && p.whyNotCastle(m) != "":
		return p.whyNotCastle(m)
	case piece == King && (p.castles & ours).Has(m.To):
		return fmt.Sprintf("to castle, move the king two squares, to %v", castlingTowards(m.From, m.To).To)
	case ours.Has(m.To):
		return fmt.Sprintf("your own %v is on %v", p.on[m.To], m.To)
	case !p.destinations(m.From).Has(m.To):
		return p.whyOutOfReach(m)
	case !p.keepsKingSafe(m):
		return p.whyUnsafe(m)
	case p.promotes(m) && m.Promotion == None:
		return fmt.Sprintf("say what the pawn becomes: %vq for a queen, or r, b or n", m)
	case !p.promotes(m) && m.Promotion != None:
		return "only a pawn that reaches the last rank is promoted"
	}
	return ""
}

var gaits = [...]string{
	Pawn:   "a pawn moves one square forward, or two from where it starts",
	Knight: "a knight moves two squares one way and one square across",
	Bishop: "a bishop moves only along diagonals",
	Rook:   "a rook moves only along ranks and files",
	Queen:  "a queen moves only along ranks, files and diagonals",
	King:   "a king moves only one square at a time",
}

func (p *Position) whyOutOfReach(m Move) string {
	piece := p.on[m.From]
	attacks := piece.Attacks(p.Side, m.From, 0).Has(m.To)
	advances := piece == Pawn && p.advances(m.From, 0).Has(m.To)
	switch {
	case piece == Pawn && attacks:
		return "a pawn moves diagonally only to capture"
	case advances && p.on[m.To] != None:
		return "a pawn cannot capture straight ahead"
	case attacks || advances:
		return fmt.Sprintf("another piece is in the %v's way to %v", piece, m.To)
	}
	return gaits[piece]
}

func (p *Position) whyUnsafe(m Move) string {
	switch {
	case p.on[m.From] == King:
		return fmt.Sprintf("your king would be in check on %v", m.To)
	case p.InCheck():
		return "your king is in check, and that move leaves it so"
	}
	return fmt.Sprintf("the %v on %v is pinned: that move would put your king in check", p.on[m.From], m.From)
}
