package formats

import (
	"cmp"
	"math"
	"slices"
)

const (
	// maxRun is how many times running a player may have one seat.
	maxRun = 2
	// anyLead is for a format with no rule on how much more often a player has one seat than the other.
	anyLead = math.MaxInt
)

// Strain measures how badly a seat breaks the rules. They are about the matches that were played. Where they
// can, they hold for the pairings too, forfeits and all, since those are what the table shows.
const pairedStrain, playedStrain = 1, 32

// seatsHad sums up one player's seats. Each number is positive for seat 0, and negative for seat 1.
type seatsHad struct {
	// lead is how much more often they have had the seat, and run how many times running.
	lead, run int
}

func (h seatsHad) with(seat int) seatsHad {
	step := 1 - 2*seat
	if h.run*step < 0 {
		h.run = 0
	}
	return seatsHad{h.lead + step, h.run + step}
}

func (h seatsHad) forbids(seat, maxLead int) bool {
	step := 1 - 2*seat
	return h.run*step >= maxRun || h.lead*step >= maxLead
}

// debt is higher the more that the player is owed seat 1.
func (h seatsHad) debt() int { return 3*h.lead + cmp.Compare(h.run, 0) }

// sitter is a player's seats so far, and the strain of each seat as their next.
type sitter struct {
	played, paired seatsHad
	strain         [2]int
}

func (s *sitter) sit(seat int, played bool, maxLead int) {
	s.paired = s.paired.with(seat)
	if played {
		s.played = s.played.with(seat)
	}
	s.strain = [2]int{}
	for next := range s.strain {
		if s.paired.forbids(next, maxLead) {
			s.strain[next] += pairedStrain
		}
		if s.played.forbids(next, maxLead) {
			s.strain[next] += playedStrain
		}
	}
}

// seating has an entry for each player.
type seating []sitter

func (f Field) seating(maxLead int) seating {
	s := make(seating, len(f.Withdrawn))
	for _, p := range slices.Concat(f.Rounds...) {
		if p.Players[1] == Nobody {
			continue
		}
		for seat, player := range p.Players {
			s[player].sit(seat, p.played(), maxLead)
		}
	}
	return s
}

// strain is that of two players in the order of their seats.
func (s seating) strain(first, second int) int { return s[first].strain[0] + s[second].strain[1] }

func (s seating) leastStrain(a, b int) int { return min(s.strain(a, b), s.strain(b, a)) }

// seat pairs two players. Where neither is owed seat 0, the higher seed has it on every other board.
func (s seating) seat(a, b, board int) Pairing {
	a, b = min(a, b), max(a, b)
	if cmp.Or(s.strain(a, b)-s.strain(b, a), s[a].played.debt()-s[b].played.debt(), board%2) > 0 {
		a, b = b, a
	}
	return Pairing{Players: [2]int{a, b}}
}
