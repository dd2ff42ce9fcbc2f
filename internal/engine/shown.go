package engine

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/games"
)

// A checksum of a view is stored with running matches, so how it is worked out must never change.
// It is FNV-1a over the JSON, except that it ignores what a refactoring or a release of Go may
// change: the order of an object's fields, the escapes in a string, and whether an empty list is null.

const fnvOffset, fnvPrime = 2166136261, 16777619

// Checksum sums up what a seat sees now. It is never 0.
func (m *Match) Checksum(seat int) uint32 {
	view := m.lastView(seat)
	if view == nil {
		view = Must(m.View(seat))
	}
	sum, _ := sumValue(view, 0, fnvOffset)
	return max(1, sum)
}

// ChecksumOfAll sums up what every seat sees now. It is never 0.
func (m *Match) ChecksumOfAll() uint32 {
	sum := uint32(fnvOffset)
	for seat := range m.forfeited {
		if !m.Empty(seat) {
			sum = mix(sum, m.Checksum(seat))
		}
	}
	return max(1, sum)
}

// View is the match as a seat, or a [games.Spectator], may see it. The caller must not change it.
func (m *Match) View(seat int) (json.RawMessage, error) {
	view, err := json.Marshal(m.rules.View(games.Viewer{Seat: seat, Over: m.Over()}))
	if i := slices.Index(m.turn, seat); i >= 0 {
		for len(m.shown) <= i {
			m.shown = append(m.shown, nil)
		}
		m.shown[i] = view
	}
	return view, err
}

// lastView gives the view that a seat in Turn has had since the last step, or nil. So the checksum of a move encodes nothing.
func (m *Match) lastView(seat int) json.RawMessage {
	if i := slices.Index(m.turn, seat); i >= 0 && i < len(m.shown) {
		return m.shown[i]
	}
	return nil
}

func add(sum uint32, b byte) uint32 { return (sum ^ uint32(b)) * fnvPrime }

func mix(sum, part uint32) uint32 {
	return add(add(add(add(sum, byte(part>>24)), byte(part>>16)), byte(part>>8)), byte(part))
}

// sumValue adds the compact JSON from index i to the sum, up to the end of that value.
func sumValue(data []byte, i int, sum uint32) (_ uint32, end int) {
	for depth := 0; i < len(data); {
		switch c := data[i]; {
		case c == '"':
			sum, i = sumString(data, i, sum)
		case c == '{':
			sum, i = sumObject(data, i, sum)
		case c == 'n':
			sum, i = add(add(sum, '['), ']'), i+len("null")
		case c == '}', c == ',' && depth == 0:
			return sum, i
		default:
			switch c {
			case '[':
				depth++
			case ']':
				depth--
			}
			sum, i = add(sum, c), i+1
		}
	}
	return sum, i
}

func sumObject(data []byte, i int, sum uint32) (_ uint32, end int) {
	var fields, field uint32
	for data[i] != '}' {
		field, i = sumValue(data, i+1, fnvOffset) // the name, the colon and the value
		fields += mix(fnvOffset, field)
	}
	return mix(add(sum, '{'), fields), i + 1
}

func sumString(data []byte, i int, sum uint32) (_ uint32, end int) {
	for end = i + 1; data[end] != '"'; end++ {
		if data[end] == '\\' {
			end++
		}
	}
	text := data[i+1 : end]
	if bytes.IndexByte(text, '\\') >= 0 {
		var plain string
		_ = json.Unmarshal(data[i:end+1], &plain) // encoding/json wrote it
		text = []byte(plain)
	}
	sum = add(sum, '"')
	for _, b := range text {
		sum = add(sum, b)
	}
	return add(sum, '"'), end + 1
}
