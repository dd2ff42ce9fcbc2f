package engine

import (
	"context"
	"sync"
	"time"

	"github.com/parlor/parlor/games/chess/internal/rules"
)

const (
	maxPly = 64
	// A mate scores mate, less matePly for each ply that it takes. That is more than any whim, so the shortest is chosen.
	mate     = 30000
	matePly  = 50
	anyMate  = mate - maxPly*matePly
	infinite = mate + 1000
	// nodesPerLook is how many positions are searched between looks at the clock, which is a fraction of a millisecond.
	nodesPerLook = 256
)

// search is an alpha-beta search. It holds all the memory that it needs and is used
// again, because garbage would cost every room on the node a share of the collector's time.
type search struct {
	ctx     context.Context
	began   time.Time
	budget  time.Duration
	nodes   int
	stopped bool

	// path has the hashes of the game's positions, and then of the line being searched.
	path       []uint64
	candidates [rules.MostMoves]candidate
	plies      [maxPly]ply
	// merit grows for a quiet move, by side and squares, each time that it refutes a line.
	merit  [2][64][64]int32
	memory memory
}

var searches = sync.Pool{New: func() any { return &search{path: make([]uint64, 0, 256)} }}

func newSearch(ctx context.Context, past []uint64, budget time.Duration) *search {
	s := searches.Get().(*search)
	s.ctx, s.began, s.budget, s.nodes, s.stopped = ctx, time.Now(), budget, 0, false
	// The game ends 100 plies after a capture or a pawn move, and nothing before one can come again.
	s.path = append(s.path[:0], past[max(0, len(past)-100):]...)
	return s
}

func (s *search) release() {
	s.ctx = nil
	searches.Put(s)
}

func (s *search) outOfTime() bool {
	s.nodes++
	if s.nodes%nodesPerLook == 0 {
		s.stopped = time.Since(s.began) > s.budget*9/10 || s.ctx.Err() != nil
	}
	return s.stopped
}

// deepen searches one ply further each time, and keeps the best candidate first.
func (s *search) deepen(p *rules.Position, candidates []candidate, limit int) {
	clear(s.merit[:])
	clear(s.memory[:])
	// A pass that starts after half the budget would seldom finish.
	for depth := 1; depth <= limit && !s.stopped && time.Since(s.began) < s.budget/2; depth++ {
		best := -infinite
		for i, c := range candidates {
			score := c.whim + s.try(p, s.plies[0].play(p, c.move), depth-1, 0, 0, best-c.whim, infinite, i == 0)
			if score > best && !s.stopped {
				best = score
				copy(candidates[1:i+1], candidates[:i])
				candidates[0] = c
			}
		}
		if abs(best) >= mate-depth*matePly { // No shorter mate is left to find.
			return
		}
	}
}

// try scores the move from one position to the next. Any but the first is expected
// to be worse, which a narrow window and a reduced depth show more cheaply.
func (s *search) try(p, after *rules.Position, depth, reduction, ply, alpha, beta int, first bool) int {
	s.path = append(s.path, p.Hash())
	score := alpha + 1
	if !first {
		score = -s.score(after, depth-reduction, ply+1, -alpha-1, -alpha)
	}
	if score > alpha && (first || reduction > 0 || beta > alpha+1) {
		score = -s.score(after, depth, ply+1, -beta, -alpha)
	}
	s.path = s.path[:len(s.path)-1]
	return score
}

// score gives a position's worth to the side to move, exactly if that is between alpha and beta.
// Once the search has stopped it means nothing.
func (s *search) score(p *rules.Position, depth, ply, alpha, beta int) int {
	// A position that is worth repeating once is worth repeating twice.
	if s.outOfTime() || p.Repeats(s.path) > 0 || p.Dead() || p.Quiet >= 100 && p.CanMove() {
		return 0
	}
	check := p.InCheck()
	if check {
		depth++
	}
	if depth <= 0 || ply >= maxPly-1 {
		return s.quiesce(p, ply, alpha, beta)
	}
	known := s.memory.recall(p)
	if narrow := beta == alpha+1; narrow && known.decides(depth, beta) {
		return int(known.score)
	} else if narrow && !check && s.farAhead(p, depth, ply, beta) {
		return beta
	}
	moves := s.order(p, ply, p.Moves(s.plies[ply].moves[:0]), known.move)
	if len(moves) == 0 {
		return stuck(check, ply)
	}

	best, bestMove := -infinite, known.move
	for i := 0; i < len(moves) && best < beta; i++ {
		move, reduction := s.plies[ply].pick(i, len(moves)), 0
		after := s.plies[ply].play(p, move)
		quiet := p.Captured(move) == rules.None && move.Promotion == rules.None
		if i >= 3 && depth >= 3 && quiet && !check && !after.InCheck() {
			reduction = min(1+i/12, depth-2)
		}
		score := s.try(p, after, depth-1, reduction, ply, max(alpha, best), beta, i == 0)
		if score > max(alpha, best) {
			bestMove = move
		}
		best = max(best, score)
		if best >= beta && quiet {
			s.plies[ply].killer = move
			s.merit[p.Side][move.From][move.To] += int32(depth * depth)
		}
	}
	s.memory.note(p, bestMove, depth, best, alpha, beta)
	return best
}

// farAhead reports whether the side to move is so well off that its moves need no search:
// by a wide margin near the horizon, or even if it passes.
func (s *search) farAhead(p *rules.Position, depth, ply, beta int) bool {
	// With only pawns left, having to move is often what loses.
	if abs(beta) >= anyMate || p.Of(p.Side)&^p.Where(rules.Pawn)&^p.Where(rules.King) == 0 {
		return false
	}
	lead := evaluate(p) - beta
	if depth <= 2 || lead < 0 {
		return lead >= 120*depth
	}
	after := &s.plies[ply].after
	*after = *p
	after.Pass()
	return s.try(p, after, depth-3-depth/6, 0, ply, beta-1, beta, true) >= beta
}

// quiesce plays out captures, promotions and checks, so that no position is judged in the middle of an exchange.
func (s *search) quiesce(p *rules.Position, ply, alpha, beta int) int {
	if s.outOfTime() || ply >= maxPly-1 {
		return evaluate(p)
	}
	check := p.InCheck()
	standing, targets := stuck(check, ply), rules.Everywhere
	if !check {
		standing, targets = evaluate(p), p.Of(p.Side.Other())|promotionRank(p.Side)
		if standing >= beta {
			return standing
		}
	}
	best := standing
	moves := s.order(p, ply, p.MovesTo(s.plies[ply].moves[:0], targets), rules.Move{})
	for i := 0; i < len(moves) && best < beta; i++ {
		move := s.plies[ply].pick(i, len(moves))
		gain := worth[p.Captured(move)] + worth[move.Promotion]
		if !check && (gain == 0 || standing+gain+200 < alpha) {
			continue
		}
		after := s.plies[ply].play(p, move)
		if check || gain >= worth[p.On(move.From)] || gain >= exchange(*after, move.To) {
			best = max(best, -s.quiesce(after, ply+1, -beta, -max(alpha, best)))
		}
	}
	return best
}

func promotionRank(side rules.Side) rules.Squares {
	return ranksAhead(side, rules.Square(48).For(side))
}

// stuck scores a position with no legal move.
func stuck(check bool, ply int) int {
	if check {
		return -mate + ply*matePly
	}
	return 0
}
