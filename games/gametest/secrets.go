package gametest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/parlor/parlor/internal/engine"
)

const (
	// maxKnownMoves is how many moves are kept, to be tried where they may be illegal.
	maxKnownMoves = 256
	// maxSwaps is about how many secrets are swapped after one step. If all viewers together have more, it is a sample of them.
	maxSwaps = 32
)

// secrets is what other matches have shown of a game.
type secrets struct {
	// values has what they hid, by where they hid it.
	values map[hiddenEntry][]reflect.Value
	moves  []json.RawMessage
}

func newSecrets() *secrets { return &secrets{values: map[hiddenEntry][]reflect.Value{}} }

func (s *secrets) learn(move json.RawMessage, rng *rand.Rand) {
	if len(s.moves) < maxKnownMoves {
		s.moves = append(s.moves, move)
	} else {
		s.moves[rng.IntN(maxKnownMoves)] = move
	}
}

// reason gives the game's own words for why a seat may not make a move, if it has any.
func reason(m *engine.Match, seat int, move json.RawMessage) string {
	if _, err := m.Check(seat, move); errors.Is(errors.Unwrap(err), engine.ErrIllegalMove) {
		return err.Error()
	}
	return ""
}

// hiddenEntry is an entry of what [games.Concealer.Hidden] gives.
type hiddenEntry struct {
	index int
	typ   reflect.Type
}

// hidden gives the variables that a match keeps from a viewer.
func hidden(m *engine.Match, seat int) (variables []reflect.Value, err error) {
	for i, secret := range m.Hidden(seat) {
		pointer := reflect.ValueOf(secret)
		if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
			return nil, fmt.Errorf("entry %d of Hidden is %#v, not a pointer into the state", i, secret)
		}
		variables = append(variables, pointer.Elem())
	}
	return variables, nil
}

// collect shares memory with the match, which must never be played on.
func (s *secrets) collect(m *engine.Match, viewers []int) error {
	for _, seat := range viewers {
		variables, err := hidden(m, seat)
		if err != nil {
			return err
		}
		for i, v := range variables {
			at := hiddenEntry{i, v.Type()}
			s.values[at] = append(s.values[at], v)
		}
	}
	return nil
}

// checkKept sees that no viewer notices when a secret is swapped for another match's.
func (s *secrets) checkKept(m *engine.Match, now frame, rng *rand.Rand) error {
	for _, seat := range now.viewers {
		variables, err := hidden(m, seat)
		if err != nil {
			return err
		}
		var tried json.RawMessage
		if len(s.moves) > 0 {
			tried = pick(rng, s.moves)
		}
		why, swaps := reason(m, seat, tried), len(variables)*len(now.viewers)
		for i, v := range variables {
			others := s.values[hiddenEntry{i, v.Type()}]
			if len(others) == 0 || swaps > maxSwaps && rng.IntN(swaps) >= maxSwaps {
				continue
			}
			other := pick(rng, others)
			swapped, swappedWhy, err := lookWith(m, seat, v, other, tried)
			if err != nil {
				return err
			}
			if swapped != now.sights[seat] {
				leak := fmt.Errorf("%s can see entry %d of Hidden\nwith %v: %v\nwith %v: %v",
					viewer(seat), i, v, now.sights[seat], other, swapped)
				return cmp.Or(checkSteady(m, now), leak)
			}
			if swappedWhy != why {
				return fmt.Errorf("%s can see entry %d of Hidden in the reason for refusing %s\nwith %v: %q\nwith %v: %q",
					viewer(seat), i, tried, v, why, other, swappedWhy)
			}
		}
	}
	return nil
}

// checkSteady keeps a view that changes by itself from passing for a leak. A
// small map is mostly walked in the same order, so it takes many looks to tell.
func checkSteady(m *engine.Match, now frame) error {
	for range 500 {
		if err := now.compare(m); err != nil {
			return differs("a second look differs", err)
		}
	}
	return nil
}

// lookWith looks at the match, and tries a move, while a variable has another value.
func lookWith(m *engine.Match, seat int, variable, value reflect.Value, tried json.RawMessage) (s sight, why string, err error) {
	own := reflect.New(variable.Type()).Elem()
	own.Set(variable)
	defer variable.Set(own)
	variable.Set(value)
	s, err = look(m, seat)
	return s, reason(m, seat, tried), err
}
