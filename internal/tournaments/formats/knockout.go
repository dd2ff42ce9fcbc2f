package formats

import (
	"math/bits"
	"slices"
)

func knockoutRounds(f Field) int { return bits.Len(uint(max(1, len(f.Withdrawn)-1))) }

// bracket gives the seeds from top to bottom, so that the higher of any two meet as late as can be.
func bracket(rounds int) []int {
	places := []int{0}
	for range rounds {
		var next []int
		for _, seed := range places {
			next = append(next, seed, 2*len(places)-1-seed)
		}
		places = next
	}
	return places
}

// GoesOn gives the winner of a knockout's pairing, or after a draw the higher seed, or Nobody.
func (p Pairing) GoesOn() int {
	switch {
	case p.Scores == nil || *p.Scores == [2]int{Lost, Lost}:
		return Nobody
	case p.Scores[0] == p.Scores[1]:
		return min(p.Players[0], p.Players[1])
	}
	return p.Players[slices.Index(p.Scores[:], max(p.Scores[0], p.Scores[1]))]
}

func nextKnockout(f Field) (round []Pairing) {
	places := bracket(knockoutRounds(f) - len(f.Rounds))
	if len(f.Rounds) > 0 {
		places = slices.Repeat([]int{Nobody}, len(places))
		for _, p := range f.Rounds[len(f.Rounds)-1] {
			places[p.Slot] = p.GoesOn()
		}
	}
	seating, left := f.seating(anyLead), 0
	for slot := range len(places) / 2 {
		two := slices.DeleteFunc(places[2*slot:2*slot+2], func(player int) bool {
			return player == Nobody || player >= len(f.Withdrawn) || f.Withdrawn[player]
		})
		switch left += len(two); len(two) {
		case 0:
			continue
		case 1:
			round = append(round, bye(two[0]))
		default:
			round = append(round, seating.seat(two[0], two[1], slot))
		}
		round[len(round)-1].Slot = slot
	}
	if left < 2 {
		return nil
	}
	return round
}

// tallyKnockout has the round reached as merit. That is the round after one that a player has come through,
// unless they have withdrawn from it. They are then above those who lost, and below those who play on.
func tallyKnockout(f Field) []Tally {
	tallies := f.tallies()
	for i, round := range f.Rounds {
		for _, p := range round {
			for _, player := range p.Players {
				if player == Nobody {
					continue
				}
				t := &tallies[player]
				t.merit = [2]int{i + 1}
				switch {
				case p.Scores == nil:
					t.out = f.Withdrawn[player]
				case p.GoesOn() != player:
					t.out = true
				case f.Withdrawn[player]:
					t.merit[1] = 1
					t.out = i+1 < knockoutRounds(f)
				default:
					t.merit[0]++
				}
				t.unbeaten = !t.out
			}
		}
	}
	return tallies
}
