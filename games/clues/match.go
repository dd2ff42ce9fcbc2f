package clues

import (
	"slices"
	"time"

	"github.com/parlor/parlor/games"
)

const (
	tableSize = 25
	maxCount  = 9
	// keptClues bounds the view, since teams that keep passing can give any number of clues.
	keptClues = 16
)

// owner is whose a word is.
type owner string

const (
	nobody owner = "none"
	trap   owner = "trap"
)

var (
	teamOwner = [2]owner{"0", "1"}
	teamWords = [2]int{9, 8}
)

// A team has the number of its clue-giver's seat.
func givesClues(seat int) bool { return seat == 0 || seat == 1 }

type match struct {
	words [tableSize]*word
	key   [tableSize]owner

	// All the rest is public.
	shown       [tableSize]owner // empty while a word is covered
	teams       []int            // by seat
	out         []bool
	team        int
	clue        *clue // nil until the team has one
	guessesLeft int
	given       []givenClue
	last        *step
	lost        [2]bool
	ending      string
}

func deal(list []*word, teams []int, rng *games.Rand) *match {
	owners := slices.Concat(
		slices.Repeat([]owner{teamOwner[0]}, teamWords[0]),
		slices.Repeat([]owner{teamOwner[1]}, teamWords[1]),
		slices.Repeat([]owner{nobody}, tableSize-teamWords[0]-teamWords[1]-1),
		[]owner{trap},
	)
	return &match{words: draw(list, rng), key: draw(owners, rng), teams: teams, out: make([]bool, len(teams))}
}

// avoiding gives the list without the words of the last board, or with as few of them as will fill the next.
func avoiding(lastBoard []string, list []*word, rng *games.Rand) []*word {
	var fresh, used []*word
	for _, w := range list {
		if slices.Contains(lastBoard, w.text) {
			used = append(used, w)
		} else {
			fresh = append(fresh, w)
		}
	}
	for len(fresh) < tableSize {
		at := rng.IntN(len(used))
		fresh = append(fresh, used[at])
		used = slices.Delete(used, at, at+1)
	}
	return fresh
}

// Carry leaves the board's words, which everyone has seen, for the next board to avoid.
func (m *match) Carry() games.Carry {
	var board []string
	for _, w := range m.words {
		board = append(board, w.text)
	}
	return games.Carry{Table: board}
}

func draw[T any](from []T, rng *games.Rand) (drawn [tableSize]T) {
	left := slices.Clone(from)
	for i := range drawn {
		at := rng.IntN(len(left))
		drawn[i] = left[at]
		left = slices.Delete(left, at, at+1)
	}
	return drawn
}

func (m *match) Turn() []int {
	switch {
	case m.lost[0] || m.lost[1]:
		return nil
	case m.clue == nil:
		return []int{m.team}
	}
	return m.guessers(m.team)
}

func (m *match) guessers(team int) (seats []int) {
	for seat, out := range m.out {
		if m.teams[seat] == team && !givesClues(seat) && !out {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (m *match) Apply(seat int, mv move, _ *games.Rand) {
	mv.Clue = tidy(mv.Clue)
	m.last = &step{seat, mv}
	switch {
	case mv.Pass:
		m.endTurn()
	case mv.Guess != nil:
		m.uncover(*mv.Guess)
	default:
		m.clue, m.guessesLeft = &clue{mv.Clue, mv.Count}, mv.Count+1
		m.given = append(m.given, givenClue{m.team, *m.clue})
		m.given = m.given[max(0, len(m.given)-keptClues):]
	}
}

func (m *match) uncover(place int) {
	m.shown[place] = m.key[place]
	m.guessesLeft--
	other := 1 - m.team
	switch {
	case m.shown[place] == trap:
		m.lose(m.team, "trap")
	case m.allShown(m.team):
		m.lose(other, "last_word")
	case m.allShown(other):
		m.lose(m.team, "last_word")
	case m.shown[place] != teamOwner[m.team] || m.guessesLeft == 0:
		m.endTurn()
	}
}

func (m *match) allShown(team int) bool {
	found := 0
	for _, whose := range m.shown {
		if whose == teamOwner[team] {
			found++
		}
	}
	return found == teamWords[team]
}

func (m *match) endTurn() { m.team, m.clue, m.guessesLeft = 1-m.team, nil, 0 }

func (m *match) lose(team int, ending string) {
	m.lost[team], m.ending, m.clue, m.guessesLeft = true, ending, nil, 0
}

func (m *match) Forfeit(seat int, _ *games.Rand) {
	if m.Vital(seat) {
		m.lose(m.teams[seat], "")
	}
	m.out[seat] = true
}

func (m *match) Vital(seat int) bool { return givesClues(seat) || len(m.guessers(m.teams[seat])) == 1 }

func (m *match) Typed(seat int) (clues []string) {
	for _, given := range m.given {
		if given.Team == seat {
			clues = append(clues, given.Word)
		}
	}
	return clues
}

func (m *match) Out(seat int) bool { return m.out[seat] }

func (m *match) Default(int) (move, bool) { return move{Pass: true}, true }

func (m *match) Limit(clock time.Duration) time.Duration {
	if m.clue == nil {
		return 2 * clock
	}
	return clock
}

func (m *match) Results() []games.Result {
	results := slices.Repeat([]games.Result{games.Won}, len(m.out))
	for seat := range results {
		if m.lost[m.teams[seat]] {
			results[seat] = games.Lost
		}
	}
	return results
}

func (m *match) Ending() string { return m.ending }
