package table

import (
	"strconv"

	"github.com/parlor/parlor/internal/protocol"
)

// Each of these appends some JSON as it is, and then a value.

func number[N int | int64](b []byte, before string, n N) []byte {
	return strconv.AppendInt(append(b, before...), int64(n), 10)
}

func unlessZero[N int | int64](b []byte, before string, n N) []byte {
	if n == 0 {
		return b
	}
	return number(b, before, n)
}

func numbers[N int | int64](b []byte, before string, all []N) []byte {
	if all == nil {
		return b
	}
	return list(b, before, all, func(b []byte, n N) []byte { return number(b, "", n) })
}

func text(b []byte, before, s string) []byte {
	b = append(b, before...)
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' || c > '~' {
			return append(b, protocol.Encode(s)...)
		}
	}
	return append(append(append(b, '"'), s...), '"')
}

func textOrNull(b []byte, s string) []byte {
	if s == "" {
		return append(b, "null"...)
	}
	return text(b, "", s)
}

func flag(b []byte, field string, set bool) []byte {
	if set {
		return append(b, field...)
	}
	return b
}

func raw(b []byte, before string, value []byte) []byte {
	if value == nil {
		return b
	}
	return append(append(b, before...), value...)
}

func list[T any](b []byte, before string, items []T, appendItem func([]byte, T) []byte) []byte {
	b = append(append(b, before...), '[')
	for i, item := range items {
		b = appendItem(flag(b, ",", i > 0), item)
	}
	return append(b, ']')
}
