package games

import (
	"slices"
)

// cut is how a match ended before its rules ended it.
type cut int

const (
	notCut cut = iota
	cutByForfeit
	cutAsDraw
)

// CanForfeit reports whether a seat is still in a running match.
func (m *Match) CanForfeit(seat int) bool {
	if m.Over() || !m.has(seat) || m.forfeited[seat] {
		return false
	}
	f, playsOn := m.rules.state().(Forfeiter)
	return !playsOn || !f.Out(seat)
}

func (m *Match) checkForfeit(seats []int) error {
	if m.Over() {
		return ErrOver
	}
	if len(seats) == 0 {
		return ErrOut
	}
	for i, seat := range seats {
		if !m.CanForfeit(seat) || slices.Contains(seats[:i], seat) {
			return ErrOut
		}
	}
	return nil
}

// Forfeit makes one or more seats lose at the same moment. In a game with
// stand-ins they stay in Turn, for the computer to play.
func (m *Match) Forfeit(seats ...int) error {
	err := m.checkForfeit(seats)
	if err == nil {
		m.forfeit(seats)
	}
	return err
}

func (m *Match) forfeit(seats []int) {
	m.remember(past{forfeits: slices.Clone(seats)})
	for _, seat := range seats {
		m.forfeited[seat] = true
	}
	switch f, playsOn := m.rules.state().(Forfeiter); {
	case m.game.info.StandIn:
	case playsOn:
		for _, seat := range seats {
			f.Forfeit(seat, m.rng)
		}
		m.noteTurn()
	default:
		m.turn, m.cut = nil, cutByForfeit
	}
}

// TimeOut is [Match.Forfeit] for seats that have run out of time, which a [TimeJudge] may make a draw.
func (m *Match) TimeOut(seats ...int) error {
	judge, judges := m.rules.state().(TimeJudge)
	if judges && m.checkForfeit(seats) == nil && !slices.ContainsFunc(seats, func(seat int) bool { return !judge.DrawnOnTime(seat) }) {
		return m.Draw()
	}
	return m.Forfeit(seats...)
}

// Draw ends the match as a draw for all who are still in it.
func (m *Match) Draw() error {
	if m.Over() {
		return ErrOver
	}
	for seat := range m.forfeited {
		m.forfeited[seat] = !m.CanForfeit(seat)
	}
	m.turn, m.cut = nil, cutAsDraw
	return nil
}

// Results has an entry for each seat once the match is over, and is nil before.
func (m *Match) Results() []Result {
	if !m.Over() {
		return nil
	}
	var results []Result
	switch m.cut {
	case notCut:
		results = m.ownResults()
	case cutByForfeit:
		results = m.resultsByForfeit()
	case cutAsDraw:
		results = slices.Repeat([]Result{Draw}, len(m.forfeited))
	}
	for seat := range min(len(results), len(m.forfeited)) {
		if m.forfeited[seat] {
			results[seat] = Lost
		}
	}
	return results
}

// ownResults passes a win on to the next best, if the computer won it for someone who had left.
func (m *Match) ownResults() []Result {
	results := slices.Clone(m.rules.Results())
	if !m.game.info.StandIn || !slices.Contains(results, Won) {
		return results
	}
	for seat, score := range m.Scores() {
		if score.Rank == 1 {
			results[seat] = Won
		}
	}
	return results
}

func (m *Match) resultsByForfeit() []Result {
	results, teams := slices.Repeat([]Result{Won}, len(m.forfeited)), m.game.Teams(m.setup())
	for quitter, quit := range m.forfeited {
		for seat, team := range teams {
			if quit && team == teams[quitter] {
				results[seat] = Lost
			}
		}
	}
	return results
}

// Scores has an entry for each seat once the match of a [Scorer] is over.
// Whoever forfeited comes last, and a match that was cut short ranks by its results.
func (m *Match) Scores() []Score {
	scorer, keepsScore := m.rules.state().(Scorer)
	if !keepsScore || !m.Over() {
		return nil
	}
	own := scorer.Scores()
	standing := func(seat int) int { return own[seat].Rank }
	if m.cut != notCut {
		results := m.Results()
		standing = func(seat int) int { return slices.Index([]Result{Won, Draw, Lost}, results[seat]) }
	}
	scores := make([]Score, len(m.forfeited))
	for seat := range scores {
		scores[seat] = Score{Points: own[seat].Points, Rank: 1}
		for other := range scores {
			if !m.forfeited[other] && (m.forfeited[seat] || standing(other) < standing(seat)) {
				scores[seat].Rank++
			}
		}
	}
	return scores
}

// Ending is an [Ender]'s word, once its rules have ended the match.
func (m *Match) Ending() string {
	if ender, ok := m.rules.state().(Ender); ok && m.Over() && m.cut == notCut {
		return ender.Ending()
	}
	return ""
}
