package rules

import "strings"

// ParseMove reads a move as UCI writes it, such as e2e4 or e7e8q.
func ParseMove(text string) (m Move, ok bool) {
	if len(text) == 5 && strings.ContainsAny(text[4:], "nbrq") {
		m.Promotion, text = Piece(strings.IndexByte(letters[Black], text[4])), text[:4]
	}
	if len(text) != 4 {
		return m, false
	}
	from, isFrom := parseSquare(text[:2])
	to, isTo := parseSquare(text[2:])
	return Move{from, to, m.Promotion}, isFrom && isTo
}

func parseSquare(text string) (Square, bool) {
	file, rank := text[0]-'a', text[1]-'1'
	return Square(8*rank + file), file < 8 && rank < 8
}

// String writes the move as UCI does.
func (m Move) String() string {
	if m.Promotion == None {
		return m.From.String() + m.To.String()
	}
	return m.From.String() + m.To.String() + string(letters[Black][m.Promotion])
}

// SAN writes a legal move in standard algebraic notation, such as Nbd2 or exd8=Q+.
func (p *Position) SAN(m Move) string {
	after := *p
	after.Play(m)
	switch {
	case !after.InCheck():
		return p.unmarked(m)
	case after.CanMove():
		return p.unmarked(m) + "+"
	}
	return p.unmarked(m) + "#"
}

func (p *Position) unmarked(m Move) string {
	piece, takes := p.on[m.From], p.Captured(m) != None
	text := make([]byte, 0, 8)
	switch {
	case p.isCastling(m) && m.To > m.From:
		return "O-O"
	case p.isCastling(m):
		return "O-O-O"
	case piece != Pawn:
		text = append(append(text, letters[White][piece]), p.origin(m)...)
	case takes:
		text = append(text, m.From.String()[0])
	}
	if takes {
		text = append(text, 'x')
	}
	text = append(text, m.To.String()...)
	if m.Promotion != None {
		text = append(text, '=', letters[White][m.Promotion])
	}
	return string(text)
}

// origin is as much of a piece's square as tells it from others of its kind that could make the move.
func (p *Position) origin(m Move) string {
	rivals := p.between(make([]Move, 0, 8), p.pieces[p.on[m.From]]&^m.From.Set(), m.To.Set())
	var sameFile, sameRank bool
	for _, rival := range rivals {
		sameFile = sameFile || rival.From.File() == m.From.File()
		sameRank = sameRank || rival.From.Rank() == m.From.Rank()
	}
	switch {
	case len(rivals) == 0:
		return ""
	case !sameFile:
		return m.From.String()[:1]
	case !sameRank:
		return m.From.String()[1:]
	}
	return m.From.String()
}
