package poker

import (
	"encoding/json"
	"errors"
)

// action is what a player does. The first four are moves.
type action string

const (
	fold  action = "fold"
	check action = "check"
	call  action = "call"
	raise action = "raise"

	// bet is the first raise of a round with no blinds.
	bet  action = "bet"
	muck action = "muck"
)

// move is written as its action, or as {"raise": to}.
type move struct {
	action action
	// to is all that the player has bet in this round, after a raise.
	to int
}

func raiseTo(to int) move { return move{raise, to} }

func (mv move) MarshalJSON() ([]byte, error) {
	if mv.action == raise {
		return json.Marshal(map[action]int{raise: mv.to})
	}
	return json.Marshal(mv.action)
}

func (mv *move) UnmarshalJSON(data []byte) error {
	var fields map[action]*int
	if json.Unmarshal(data, &fields) == nil && len(fields) == 1 && fields[raise] != nil {
		*mv = raiseTo(*fields[raise])
		return nil
	}
	*mv = move{}
	if json.Unmarshal(data, &mv.action) != nil || mv.action == raise {
		return errors.New("not a move")
	}
	return nil
}

// deed is an action as everyone saw it.
type deed struct {
	Seat int    `json:"seat"`
	Did  action `json:"did"`
	// Chips is what a call cost, or what a bet or a raise came to.
	Chips int  `json:"chips"`
	AllIn bool `json:"all_in"`
	// N counts the deeds of the hand, from 1.
	N int `json:"n"`
}
