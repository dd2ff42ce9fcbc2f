package engine

import "github.com/parlor/parlor/games/chess/internal/rules"

// Scores are in hundredths of a pawn.
var (
	worth = [rules.King + 1]int{rules.Pawn: 100, rules.Knight: 320, rules.Bishop: 330, rules.Rook: 510, rules.Queen: 960}
	// perMove is for each square that a piece could go to, and perStep for each step nearer the centre.
	perMove = [rules.King]int{rules.Knight: 4, rules.Bishop: 4, rules.Rook: 2, rules.Queen: 1}
	perStep = [rules.King]int{rules.Knight: 6, rules.Bishop: 3}
	// passedOn is for a pawn that no pawn can stop, by its rank.
	passedOn = [8]int{0, 5, 10, 20, 40, 70, 120}
	// shelterOn is for a king, by its file, while there are pieces to attack it.
	shelterOn = [8]int{20, 35, 20, -10, 0, -5, 35, 20}
)

// fullForce is the force of both sides at the start.
const fullForce = 24

// force measures what is left to attack with, from fullForce down to 0 in a pawn ending.
func force(p *rules.Position) int {
	return min(fullForce, (p.Where(rules.Knight)|p.Where(rules.Bishop)).Count()+2*p.Where(rules.Rook).Count()+4*p.Where(rules.Queen).Count())
}

// evaluate scores a position for the side to move, without looking ahead.
func evaluate(p *rules.Position) int {
	us, them, force := p.Side, p.Side.Other(), force(p)
	score := pieces(p, us, force) - pieces(p, them, force) +
		pawns(p, us, force) - pawns(p, them, force) +
		king(p, us, force) - king(p, them, force)
	ahead := us
	if score < 0 {
		ahead = them
	}
	if !p.OverOneMinor(ahead) { // too little to force a mate
		return score / 16
	}
	return score
}

func pieces(p *rules.Position, side rules.Side, force int) (score int) {
	ours, occupied := p.Of(side), p.Occupied()
	aroundKing := rules.King.Attacks(side, p.KingOf(side.Other()), 0)
	for s := range (ours &^ p.Where(rules.Pawn) &^ p.Where(rules.King)).All {
		piece := p.On(s)
		attacks := piece.Attacks(side, s, occupied) &^ ours
		score += worth[piece] + perMove[piece]*attacks.Count() + perStep[piece]*(centrality(s)-3)
		score += (attacks & aroundKing).Count() * force / 3
		switch {
		case piece == rules.Rook && file(s)&ours&p.Where(rules.Pawn) == 0:
			score += 15
		case piece < rules.Rook && s.For(side).Rank() == 0: // not yet developed
			score -= 12
		}
	}
	if (ours & p.Where(rules.Bishop)).Count() > 1 {
		score += 30
	}
	return score
}

func pawns(p *rules.Position, side rules.Side, force int) (score int) {
	ours, theirs := p.Of(side)&p.Where(rules.Pawn), p.Of(side.Other())&p.Where(rules.Pawn)
	for s := range ours.All {
		rank, ahead := s.For(side).Rank(), ranksAhead(side, s)
		score += worth[rules.Pawn]
		if s.File() == 3 || s.File() == 4 {
			score += min(rank-1, 2) * force / 2
		}
		if theirs&ahead&(file(s)|filesBeside(s)) == 0 {
			score += passedOn[rank] * (2*fullForce - force) / (2 * fullForce)
		}
		if ours&ahead&file(s) != 0 { // doubled
			score -= 15
		}
		if ours&filesBeside(s) == 0 { // isolated
			score -= 12
		}
	}
	return score
}

// king wants shelter at first, and the centre as the pieces leave the board.
func king(p *rules.Position, side rules.Side, force int) int {
	s, other := p.KingOf(side), p.KingOf(side.Other())
	shield := rules.King.Attacks(side, s, 0) & ranksAhead(side, s) & p.Of(side) & p.Where(rules.Pawn)
	early := shelterOn[s.File()] + 12*shield.Count() - 25*s.For(side).Rank()
	late := 10 * centrality(s)
	if p.Of(side.Other()) == other.Set() { // It takes the king's help to mate a bare one.
		late += 10*(14-abs(s.File()-other.File())-abs(s.Rank()-other.Rank())) - 15*centrality(other)
	}
	return (early*force + late*(fullForce-force)) / fullForce
}

// centrality is from 0 in a corner to 6 in the centre.
func centrality(s rules.Square) int { return min(s.File(), 7-s.File()) + min(s.Rank(), 7-s.Rank()) }

func file(s rules.Square) rules.Squares { return rules.FileA << s.File() }

func filesBeside(s rules.Square) rules.Squares {
	return file(s)<<1&^rules.FileA | file(s)&^rules.FileA>>1
}

func ranksAhead(side rules.Side, s rules.Square) rules.Squares {
	if side == rules.White {
		return rules.Everywhere << (8 * (s.Rank() + 1))
	}
	return rules.Everywhere >> (8 * (8 - s.Rank()))
}

func abs(n int) int { return max(n, -n) }
