package games

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/gamebase"
)

// illegal is [gamebase.ErrIllegalMove] with a reason for the player.
type illegal string

func (why illegal) Error() string { return string(why) }
func (illegal) Unwrap() error     { return gamebase.ErrIllegalMove }

func (a *adapter[M, V]) Parse(seat int, data json.RawMessage, inTurn bool) (any, error) {
	listed := a.state.Moves
	if !inTurn {
		if a.Asides(seat) == nil {
			return nil, gamebase.ErrNotYourTurn
		}
		listed = a.state.(Asider[M]).Asides
	}
	var move *M // null leaves it nil, rather than passing for the zero M
	wellFormed := json.Unmarshal(data, &move) == nil && move != nil && keepsLists(data, move)
	if wellFormed && a.legal(seat, *move, listed) {
		return *move, nil
	}
	explainer, explains := a.state.(Explainer[M])
	switch {
	case !explains:
	case !wellFormed:
		example, _ := json.Marshal(listed(seat)[0])
		return nil, illegal("that is not how a move is written; one looks like " + string(example))
	case explainer.Why(seat, *move) != "":
		return nil, illegal(explainer.Why(seat, *move))
	}
	return nil, gamebase.ErrIllegalMove
}

func (a *adapter[M, V]) legal(seat int, move M, listed func(seat int) []M) bool {
	if judge, ok := a.state.(Judge[M]); ok {
		return judge.Legal(seat, move)
	}
	var asked any = move
	return slices.ContainsFunc(listed(seat), func(other M) bool { return reflect.DeepEqual(asked, other) })
}

// keepsLists is false if a list was cut or padded to fit an array, which encoding/json does without a word.
func keepsLists(data json.RawMessage, move any) bool {
	if !bytes.ContainsRune(data, '[') {
		return true
	}
	var sent, kept any
	written, _ := json.Marshal(move)
	_, _ = json.Unmarshal(data, &sent), json.Unmarshal(written, &kept)
	return sameLengths(sent, kept)
}

func sameLengths(sent, kept any) bool {
	switch kept := kept.(type) {
	case []any:
		list, isList := sent.([]any)
		return !isList || slices.EqualFunc(list, kept, sameLengths)
	case map[string]any:
		object, _ := sent.(map[string]any)
		folded := make(map[string]any, len(kept)) // encoding/json falls back on a field that differs only in case
		for name, value := range kept {
			folded[foldCase(name)] = value
		}
		for name, value := range object {
			field, exact := kept[name]
			if !exact {
				field = folded[foldCase(name)]
			}
			if !sameLengths(value, field) {
				return false
			}
		}
	}
	return true
}

func foldCase(name string) string { return strings.ToLower(strings.ToUpper(name)) }
