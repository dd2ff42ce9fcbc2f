package mirror

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// none is the value of a key that has been deleted.
const none = "null"

// entry is one version of a key's value.
type entry[V any] struct {
	key string
	at  int64
	// value is nil if the key has been deleted.
	value *V
	// line is the entry as it is stored: the key, the time and the value as JSON. Only the key may have a space.
	line string
}

func newEntry[V any](key string, at int64, value *V) entry[V] {
	data, _ := json.Marshal(value) // of plain data
	return entry[V]{key, at, value, fmt.Sprint(key, " ", at, " ", strings.ReplaceAll(string(data), " ", `\u0020`))}
}

// Line gives the stored form of a value, for a migration to add to a map's index.
func Line[V any](key string, at int64, value V) string { return newEntry(key, at, &value).line }

func parse[V any](line string) (e entry[V], ok bool) {
	rest, data := cutLast(line)
	key, stamp := cutLast(rest)
	at, err := strconv.ParseInt(stamp, 10, 64)
	e = entry[V]{key: key, at: at, line: line}
	if err != nil || data == none {
		return e, err == nil
	}
	e.value = new(V)
	return e, json.Unmarshal([]byte(data), e.value) == nil
}

func cutLast(text string) (rest, last string) {
	space := strings.LastIndexByte(text, ' ')
	return text[:max(0, space)], text[space+1:]
}

// follows orders the versions of a key in the same way on every node. Of two from one moment, a deletion holds.
func (e entry[V]) follows(other entry[V]) bool {
	switch {
	case other.line == "" || e.at != other.at:
		return other.line == "" || e.at > other.at
	case (e.value == nil) != (other.value == nil):
		return e.value == nil
	}
	return e.line < other.line
}
