package games

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/gamebase"
)

// playoutsAt has the most playouts for a move at each level. The last level usually runs out of time first.
var playoutsAt = [...]int{1, 200, 100_000}

const (
	// maxPlayoutSteps cuts off a playout of a game that random moves do not end.
	maxPlayoutSteps = 1000
	// movesPerWait is how many moves a playout makes in one wait before the time is up.
	movesPerWait = 100
	// stepsPerLook is how often a playout looks whether the search must stop.
	stepsPerLook = 16
	// worldsForAWin is in how many imagined states a move must win at once, to be made without a search.
	worldsForAWin = 64
)

// Search chooses a move by information-set Monte Carlo tree search. It imagines a state that fits the
// seat's view, plays it out, and does so again and again, while each seat learns what to do from what it sees.
//
// A [Def] with Imagine calls it by itself. Call it to search only some moves of a Think, or to test a game's computer.
//
// It stops after the level's playouts, once the budget is spent or when the context ends, and gives the best move so far.
// Unless time stops it, the same rng gives the same move.
func Search[M, V any](ctx context.Context, turn Turn[M, V], imagine func(view V, seat int, rng *Rand) State[M, V], rng *Rand) M {
	if len(turn.Moves) == 1 {
		return turn.Moves[0]
	}
	s := search[M, V]{turn: turn, imagine: imagine, rng: quickRand(uint64(rng.IntN(math.MaxInt32))), tree: newTree()}
	deadline := time.Now().Add(turn.Budget)
	s.mustStop = func() bool { return ctx.Err() != nil || time.Until(deadline) <= 0 }

	// A win is worth overrunning a short budget for.
	if i := slices.IndexFunc(turn.Moves, func(move M) bool { return ctx.Err() == nil && s.winsAtOnce(move) }); i >= 0 {
		return turn.Moves[i]
	}
	root, _ := s.tree.find(turn.Seat, turn.View, turn.Moves, len(turn.Moves))
	for range playoutsAt[min(max(turn.Level, 1), len(playoutsAt))-1] {
		if !s.playOut(root) {
			break
		}
	}
	return turn.Moves[root.best(s.rng)]
}

func thinkBySearch[M, V any](imagine func(V, int, *Rand) State[M, V]) func(context.Context, Turn[M, V]) (M, error) {
	return func(ctx context.Context, turn Turn[M, V]) (M, error) {
		return Search(ctx, turn, imagine, quickRand(rand.Uint64())), ctx.Err()
	}
}

func quickRand(seed uint64) *Rand { return (*Rand)(gamebase.NewQuickStream(seed)) }

// search is the work on one move.
type search[M, V any] struct {
	turn     Turn[M, V]
	imagine  func(V, int, *Rand) State[M, V]
	rng      *Rand
	mustStop func() bool
	tree     *tree

	// Of the playout at hand.
	path    []decision
	strayed []int // the seats that have met something new, and move at random from there on
}

// decision is a move that a seat took from the tree.
type decision struct {
	seat int
	edge *edge
}

// after imagines a state, and makes the searching seat's move in it.
func (s *search[M, V]) after(move M) State[M, V] {
	state := s.imagine(s.turn.View, s.turn.Seat, s.rng)
	state.Apply(s.turn.Seat, move, s.rng)
	return state
}

func (s *search[M, V]) winsAtOnce(move M) bool {
	for range worldsForAWin {
		state := s.after(move)
		if len(state.Turn()) > 0 || waitOf(state).Length > 0 || state.Results()[s.turn.Seat] != Won {
			return false
		}
	}
	return true
}

// playOut plays one imagined match and learns from its end. It reports whether there was time for that.
func (s *search[M, V]) playOut(root node) bool {
	if s.mustStop() {
		return false
	}
	s.path, s.strayed = s.path[:0], s.strayed[:0]
	state := s.after(s.turn.Moves[s.decide(s.turn.Seat, root)])
	var wait Wait
	waitBegan := 0
	for step := 1; step < maxPlayoutSteps; step++ {
		if step%stepsPerLook == 0 && s.mustStop() {
			return false
		}
		if now := waitOf(state); now != wait {
			wait, waitBegan = now, step
		}
		switch seats := state.Turn(); {
		case wait.Length > 0 && (len(seats) == 0 || step-waitBegan >= movesPerWait):
			state.(Timer).Elapse(s.rng)
			waitBegan = step
		case len(seats) == 0:
			s.learn(state, state.Results())
			return true
		default:
			seat := seats[s.rng.IntN(len(seats))]
			state.Apply(seat, s.choose(state, seat), s.rng)
		}
	}
	s.learn(state, nil)
	return true
}

func waitOf(state any) Wait {
	if timer, ok := state.(Timer); ok {
		return timer.Wait()
	}
	return Wait{}
}

// choose goes only by what the seat sees, so no seat of a playout answers a secret, or a move made at the same time.
func (s *search[M, V]) choose(state State[M, V], seat int) M {
	moves := state.Moves(seat)
	if len(moves) > 1 && !slices.Contains(s.strayed, seat) {
		found, known := s.tree.find(seat, state.View(Viewer{Seat: seat}), moves, len(moves))
		if !known {
			s.strayed = append(s.strayed, seat)
		}
		if found != nil {
			return moves[s.decide(seat, found)]
		}
	}
	return moves[s.rng.IntN(len(moves))]
}

// decide counts the visit at once, so that a playout that comes back to a node does not go round in circles.
func (s *search[M, V]) decide(seat int, at node) int {
	i := at.next(s.rng)
	at[i].visits++
	s.path = append(s.path, decision{seat, &at[i]})
	return i
}

// learn is given no results for a playout that was cut off.
func (s *search[M, V]) learn(state State[M, V], results []Result) {
	var scores []Score
	if scorer, ok := state.(Scorer); ok {
		scores = scorer.Scores()
	}
	for _, d := range s.path {
		d.edge.reward += reward(d.seat, results, scores)
	}
}

// reward is from 0 to 1. In a game with scores half of it is for the seat's place, so a seat that cannot win still plays for second.
func reward(seat int, results []Result, scores []Score) float32 {
	result := Draw
	if results != nil {
		result = results[seat]
	}
	if len(scores) < 2 {
		return result.worth()
	}
	var beaten float32
	for other, score := range scores {
		if other != seat {
			beaten += Compare(score.Rank, scores[seat].Rank).worth()
		}
	}
	return (result.worth() + beaten/float32(len(scores)-1)) / 2
}

func (r Result) worth() float32 {
	switch r {
	case Won:
		return 1
	case Draw:
		return 0.5
	}
	return 0
}
