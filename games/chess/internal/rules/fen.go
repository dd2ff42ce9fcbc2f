package rules

import (
	"strconv"
	"strings"
)

// Start is the position before the first move.
var Start = FromFEN("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")

// castlingLetters has a letter for the rook on each of castlingCorners.
const castlingLetters = "KQkq"

var castlingCorners = [...]Square{7, 0, 63, 56}

// FromFEN reads a position that the program itself supplies. It checks nothing, so it is not for a user's text.
func FromFEN(fen string) (p Position) {
	fields := strings.Fields(fen)
	var s Square // counted from a8
	for _, letter := range strings.ReplaceAll(fields[0], "/", "") {
		if letter <= '8' {
			s += Square(letter - '0')
			continue
		}
		side := White
		if letter >= 'a' {
			side = Black
		}
		p.put(side, Piece(strings.IndexRune(letters[side], letter)), s.For(Black))
		s++
	}
	p.Side = Side(strings.Index("wb", fields[1]))
	for _, letter := range strings.Trim(fields[2], "-") {
		p.castles |= castlingCorners[strings.IndexRune(castlingLetters, letter)].Set()
	}
	if fields[3] != "-" {
		skipped, _ := parseSquare(fields[3])
		p.allowPassant(skipped)
	}
	p.Quiet, _ = strconv.Atoi(fields[4])
	number, _ := strconv.Atoi(fields[5])
	p.plies = 2*(number-1) + int(p.Side)
	return p
}

// FEN writes the position. It names a square for capturing in passing only if that capture is legal.
func (p *Position) FEN() string {
	fen := append(p.appendRanks(make([]byte, 0, 96)), ' ', "wb"[p.Side], ' ')
	for i, corner := range castlingCorners {
		if p.castles.Has(corner) {
			fen = append(fen, castlingLetters[i])
		}
	}
	if p.castles == 0 {
		fen = append(fen, '-')
	}
	passant := "-"
	if p.passant != 0 {
		passant = p.passant.First().String()
	}
	return string(fen) + " " + passant + " " + strconv.Itoa(p.Quiet) + " " + strconv.Itoa(p.plies/2+1)
}

func (p *Position) appendRanks(fen []byte) []byte {
	for fromA8 := range Square(64) {
		s := fromA8.For(Black)
		if s.File() == 0 && fromA8 > 0 {
			fen = append(fen, '/')
		}
		switch {
		case p.sides[White].Has(s):
			fen = append(fen, letters[White][p.on[s]])
		case p.sides[Black].Has(s):
			fen = append(fen, letters[Black][p.on[s]])
		case s.File() > 0 && p.on[s-1] == None:
			fen[len(fen)-1]++
		default:
			fen = append(fen, '1')
		}
	}
	return fen
}
