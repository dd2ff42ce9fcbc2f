package engine

import (
	"slices"

	"github.com/parlor/parlor/games"
)

// earlyEnd is how a match was stopped before its rules ended it.
type earlyEnd int

const (
	notStopped earlyEnd = iota
	stoppedByForfeit
	stoppedAsDraw
)

// CanForfeit reports whether a seat is still in a running match.
func (m *Match) CanForfeit(seat int) bool {
	if m.Over() || !m.has(seat) || m.forfeited[seat] {
		return false
	}
	f, playsOn := m.rules.State().(games.Forfeiter)
	return !playsOn || !f.Out(seat)
}

// Vital lists the seats whose forfeit is known to end the match.
func (m *Match) Vital() (seats []int) {
	_, playsOn := m.rules.State().(games.Forfeiter)
	warner, warns := m.rules.State().(games.Warner)
	if m.game.info.StandIn || playsOn && !warns {
		return nil
	}
	for seat := range m.forfeited {
		if m.CanForfeit(seat) && (!playsOn || warner.Vital(seat)) {
			seats = append(seats, seat)
		}
	}
	return seats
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
	m.remember(pastStep{forfeits: slices.Clone(seats)})
	for _, seat := range seats {
		m.forfeited[seat] = true
	}
	f, playsOn := m.rules.State().(games.Forfeiter)
	switch {
	case m.game.info.StandIn:
	case playsOn:
		for _, seat := range seats {
			f.Forfeit(seat, (*games.Rand)(m.rng))
		}
		m.refreshTurn()
	default:
		m.turn, m.stopped = nil, stoppedByForfeit
	}
}

// TimeOut is [Match.Forfeit] for seats that have run out of time, which a [games.TimeJudge] may make a draw.
func (m *Match) TimeOut(seats ...int) error {
	judge, judges := m.rules.State().(games.TimeJudge)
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
	m.turn, m.stopped = nil, stoppedAsDraw
	return nil
}

// Abort ends the match as a draw for every seat, even one that is out.
func (m *Match) Abort() error {
	if m.Over() {
		return ErrOver
	}
	clear(m.forfeited)
	m.turn, m.stopped = nil, stoppedAsDraw
	return nil
}

// Results has an entry for each seat once the match is over, and is nil before. That of an empty seat is "".
func (m *Match) Results() []games.Result {
	if !m.Over() {
		return nil
	}
	var results []games.Result
	switch m.stopped {
	case notStopped:
		results = m.ownResults()
	case stoppedByForfeit:
		results = m.resultsByForfeit()
	case stoppedAsDraw:
		results = slices.Repeat([]games.Result{games.Draw}, len(m.forfeited))
	}
	for seat := range min(len(results), len(m.forfeited)) {
		if m.Empty(seat) {
			results[seat] = ""
		} else if m.forfeited[seat] {
			results[seat] = games.Lost
		}
	}
	return results
}

// ownResults passes a win on to the next best, if the computer won it for someone who had left.
func (m *Match) ownResults() []games.Result {
	results := slices.Clone(m.rules.Results())
	if !m.game.info.StandIn || !slices.Contains(results, games.Won) {
		return results
	}
	for seat, score := range m.Scores() {
		if score.Rank == 1 {
			results[seat] = games.Won
		}
	}
	return results
}

func (m *Match) resultsByForfeit() []games.Result {
	results, teams := slices.Repeat([]games.Result{games.Won}, len(m.forfeited)), m.Teams()
	for quitter, quit := range m.forfeited {
		for seat, team := range teams {
			if quit && team == teams[quitter] {
				results[seat] = games.Lost
			}
		}
	}
	return results
}

// Scores has an entry for each seat once the match of a [games.Scorer] is over.
// Whoever forfeited comes last, and a match that was cut short ranks by its results. An empty seat has the zero Score.
func (m *Match) Scores() []games.Score {
	scorer, keepsScore := m.rules.State().(games.Scorer)
	if !keepsScore || !m.Over() {
		return nil
	}
	own := scorer.Scores()
	standing := func(seat int) int { return own[seat].Rank }
	if m.stopped != notStopped {
		results := m.Results()
		standing = func(seat int) int {
			return slices.Index([]games.Result{games.Won, games.Draw, games.Lost}, results[seat])
		}
	}
	scores := make([]games.Score, len(m.forfeited))
	for seat := range scores {
		if m.Empty(seat) {
			continue
		}
		scores[seat] = games.Score{Points: own[seat].Points, Rank: 1}
		for other := range scores {
			if m.has(other) && !m.forfeited[other] && (m.forfeited[seat] || standing(other) < standing(seat)) {
				scores[seat].Rank++
			}
		}
	}
	return scores
}

// Ending is an [games.Ender]'s word, once its rules have ended the match.
func (m *Match) Ending() string {
	if ender, ok := m.rules.State().(games.Ender); ok && m.Over() && m.stopped == notStopped {
		return ender.Ending()
	}
	return ""
}

// Export makes the file of a match that is over. It gives nil if the game has no such form.
func (m *Match) Export(story games.Story) (file []byte, mediaType string) {
	return m.rules.Export(story)
}
