package quiz

import (
	"fmt"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
)

// revealTime is how long the right answer is shown.
const revealTime = 5 * time.Second

type stage int

const (
	asking stage = iota
	revealing
	ended
)

type match struct {
	// Set once.
	total   int
	seconds int

	later   []question
	players []player
	stage   stage

	// The question at hand.
	number   int // from 1
	question string
	answers  []string
	right    int
	// counts has how many chose each answer, from the moment that the right one is revealed.
	counts []int
}

type player struct {
	points   int
	out      bool
	answered bool
	chosen   int
}

func start(questions []question, seconds, seats int, rng *games.Rand) *match {
	m := &match{total: len(questions), seconds: seconds, later: questions, players: make([]player, seats)}
	m.askNext(rng)
	return m
}

func (m *match) askNext(rng *games.Rand) {
	next := m.later[0]
	m.later = m.later[1:]
	m.number++
	m.question, m.answers = next.text, shuffled(next.answers, rng)
	m.right = slices.Index(m.answers, next.answers[0])
	m.stage, m.counts = asking, nil
	for seat := range m.players {
		m.players[seat].answered = false
	}
}

func shuffled[T any](items []T, rng *games.Rand) []T {
	items = slices.Clone(items)
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func (m *match) Turn() (seats []int) {
	if m.stage != asking {
		return nil
	}
	for seat, p := range m.players {
		if !p.out && !p.answered {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (m *match) Moves(int) (places []int) {
	for place := range m.answers {
		places = append(places, place)
	}
	return places
}

func (m *match) Apply(seat, place int, _ *games.Rand) {
	m.players[seat].answered, m.players[seat].chosen = true, place
	if len(m.Turn()) == 0 {
		m.reveal()
	}
}

// reveal gives the points too. Any sooner, they would tell who is right.
func (m *match) reveal() {
	m.stage, m.counts = revealing, make([]int, len(m.answers))
	for seat, p := range m.players {
		if !p.answered {
			continue
		}
		m.counts[p.chosen]++
		if p.chosen == m.right {
			m.players[seat].points++
		}
	}
}

func (m *match) Wait() games.Wait {
	switch m.stage {
	case asking:
		return games.Wait{Length: time.Duration(m.seconds) * time.Second, Stage: int(asking)}
	case revealing:
		return games.Wait{Length: revealTime, Stage: int(revealing)}
	}
	return games.Wait{}
}

func (m *match) Elapse(rng *games.Rand) {
	switch {
	case m.stage == asking:
		m.reveal()
	case len(m.later) > 0:
		m.askNext(rng)
	default:
		m.stage = ended
	}
}

// Forfeit lets the others play on, as long as they are two or more.
func (m *match) Forfeit(seat int, _ *games.Rand) {
	m.players[seat].out = true
	switch {
	case len(m.pointsInPlay()) < minSeats:
		m.stage = ended
	case m.stage == asking && len(m.Turn()) == 0:
		m.reveal()
	}
}

func (m *match) Out(seat int) bool { return m.players[seat].out }

// pointsInPlay has the points of each player who has not left.
func (m *match) pointsInPlay() (points []int) {
	for _, p := range m.players {
		if !p.out {
			points = append(points, p.points)
		}
	}
	return points
}

// Results lets all with the most points win, unless they have beaten nobody who stayed.
func (m *match) Results() []games.Result {
	results, points := slices.Repeat([]games.Result{games.Lost}, len(m.players)), m.pointsInPlay()
	for seat, p := range m.players {
		switch {
		case p.out || p.points < slices.Max(points):
		case len(points) > 1 && p.points == slices.Min(points):
			results[seat] = games.Draw
		default:
			results[seat] = games.Won
		}
	}
	return results
}

func (m *match) Scores() (scores []games.Score) {
	for _, p := range m.players {
		scores = append(scores, games.Score{Points: p.points, Rank: -p.points})
	}
	return scores
}

func (m *match) Check() error {
	if m.number+len(m.later) != m.total {
		return fmt.Errorf("question %d of %d has %d after it", m.number, m.total, len(m.later))
	}
	if m.stage == asking && len(m.Turn()) == 0 {
		return fmt.Errorf("all have answered question %d, and it is still open", m.number)
	}
	revealed := m.number
	if m.counts == nil {
		revealed--
	}
	for seat, p := range m.players {
		if p.points > revealed {
			return fmt.Errorf("seat %d has %d points from %d questions", seat, p.points, revealed)
		}
	}
	return nil
}
