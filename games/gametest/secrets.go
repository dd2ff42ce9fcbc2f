package gametest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/parlor/parlor/games"
)

// secrets holds the values that other matches have hidden, by where they hid them.
type secrets map[place][]reflect.Value

// place is an entry of what [games.Concealer.Hidden] gives.
type place struct {
	index int
	typ   reflect.Type
}

// hidden gives the variables that a match keeps from a viewer.
func hidden(m *games.Match, seat int) (variables []reflect.Value, err error) {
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
func (s secrets) collect(m *games.Match, seats int) error {
	for seat := games.Spectator; seat < seats; seat++ {
		variables, err := hidden(m, seat)
		if err != nil {
			return err
		}
		for i, v := range variables {
			at := place{i, v.Type()}
			s[at] = append(s[at], v)
		}
	}
	return nil
}

// checkKept sees that no viewer notices when a secret is swapped for another match's.
func (s secrets) checkKept(m *games.Match, now frame, rng *rand.Rand) error {
	for seat := games.Spectator; seat < len(now.sights)-1; seat++ {
		variables, err := hidden(m, seat)
		if err != nil {
			return err
		}
		for i, v := range variables {
			others := s[place{i, v.Type()}]
			if len(others) == 0 {
				continue
			}
			other := pick(rng, others)
			swapped, err := lookWith(m, seat, v, other)
			if err != nil {
				return err
			}
			if swapped != now.sights[seat] {
				leak := fmt.Errorf("%s can see entry %d of Hidden\nwith %v: %v\nwith %v: %v",
					viewer(seat), i, v, now.sights[seat], other, swapped)
				return cmp.Or(checkSteady(m, now), leak)
			}
		}
	}
	return nil
}

// checkSteady keeps a view that changes by itself from passing for a leak. A
// small map is mostly walked in the same order, so it takes many looks to tell.
func checkSteady(m *games.Match, now frame) error {
	for range 500 {
		if err := now.compare(m); err != nil {
			return differs("a second look differs", err)
		}
	}
	return nil
}

// lookWith looks at the match while a variable has another value.
func lookWith(m *games.Match, seat int, variable, value reflect.Value) (sight, error) {
	own := reflect.New(variable.Type()).Elem()
	own.Set(variable)
	defer variable.Set(own)
	variable.Set(value)
	return look(m, seat)
}
