package gametest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// runLength is how many matches a room plays before it is a new room.
const runLength = 11

// room holds what a run of matches carries over, while its players change seats, come and go.
type room struct {
	played int
	table  json.RawMessage
	// seated has what each seat's player has, and gone what those have who are away.
	seated, gone []json.RawMessage
}

// bring gives what the next match starts with, as its record would.
func (r *room) bring(seats int, empty []int, seed uint64) (carried games.Carried) {
	if r.played++; r.played > runLength {
		*r = room{played: 1}
	}
	rng := rand.New(rand.NewPCG(0, seed))
	r.seated = append(r.seated, make([]json.RawMessage, seats)...)[:seats]
	seat := rng.IntN(seats)
	switch rng.IntN(6) {
	case 0:
		rng.Shuffle(seats, func(a, b int) { r.seated[a], r.seated[b] = r.seated[b], r.seated[a] })
	case 1: // a newcomer takes someone's place
		r.gone, r.seated[seat] = append(r.gone, r.seated[seat]), nil
	case 2:
		if len(r.gone) > 0 {
			r.seated[seat], r.gone[0] = r.gone[0], r.seated[seat]
		}
	}
	stored := games.Carried{Table: r.table}
	if slices.ContainsFunc(r.seated, func(own json.RawMessage) bool { return own != nil }) {
		stored.Seats = slices.Clone(r.seated)
		for _, seat := range empty {
			stored.Seats[seat] = nil
		}
	}
	data, _ := json.Marshal(stored) // its parts are JSON already
	_ = json.Unmarshal(data, &carried)
	return carried
}

func (r *room) keep(left games.Carried) {
	r.table = left.Table
	for seat, own := range left.Seats {
		if own != nil {
			r.seated[seat] = own
		}
	}
}

// checkCarry sees that the next match can read back all that this one leaves.
func checkCarry(m *engine.Match) error {
	carrier, carries := m.State().(games.Carrier)
	if !carries {
		return nil
	}
	carry := carrier.Carry()
	for _, value := range append([]any{carry.Table}, carry.Seats...) {
		if value != nil && !survivesJSON(value) {
			return fmt.Errorf("its Carry has %#v, which does not survive JSON", value)
		}
	}
	return nil
}

// survivesJSON also compares the values as printed, so that an empty list may come back as nil.
func survivesJSON(value any) bool {
	data, err := json.Marshal(value)
	read := reflect.New(reflect.TypeOf(value))
	if err != nil || json.Unmarshal(data, read.Interface()) != nil {
		return false
	}
	back := read.Elem().Interface()
	return reflect.DeepEqual(value, back) || fmt.Sprint(value) == fmt.Sprint(back)
}
