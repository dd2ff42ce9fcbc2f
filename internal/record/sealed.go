package record

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"
)

// ErrSealed means that something needs the secrets of a sealed match.
var ErrSealed = errors.New("it is sealed, so only the owner of its site can see its moves")

// errUntold stands for an error that could quote a move, an option or a game's panic.
var errUntold = errors.New("it is sealed, and does not replay, probably since its rules have changed with no new Version; the owner can verify its whole record to learn why")

// sealedError is for the public form of a sealed record, which is neither true nor false.
type sealedError struct{ *Record }

func (e sealedError) Error() string {
	return fmt.Sprintf("nothing was checked, since the record is sealed: it has no seed, salts or moves, so its draws and results are the server's word. "+
		"You can compare its commit, %.64q, with the one that you saw before the match. "+
		"The site's owner can verify the whole record, which `parlor admin record` gives", e.Commit)
}

func (sealedError) Is(target error) bool { return target == ErrSealed || target == ErrUnreadable }

// Public gives what anyone may see of the record with this header. That is data itself, unless it is sealed.
func (h Header) Public(data []byte) []byte {
	if !h.Sealed {
		return data
	}
	whole := gjson.ParseBytes(data)
	return rewrite(whole, func(name string, value gjson.Result) string {
		switch name {
		case "seed", "salts", "moves":
			return ""
		case "options":
			return string(without(value, texts(whole.Get("secret_options"))))
		}
		return value.Raw
	})
}

// rewrite gives a JSON object with the JSON that field gives for each of its values. It leaves out those for which that is empty.
func rewrite(object gjson.Result, field func(name string, value gjson.Result) string) []byte {
	if !object.IsObject() {
		return []byte("{}")
	}
	b := append(make([]byte, 0, 512), '{')
	for name, value := range object.ForEach {
		if kept := field(name.Str, value); kept != "" {
			if len(b) > 1 {
				b = append(b, ',')
			}
			b = append(append(append(b, name.Raw...), ':'), kept...)
		}
	}
	return append(b, '}')
}

func without(object gjson.Result, names []string) []byte {
	return rewrite(object, func(name string, value gjson.Result) string {
		if slices.Contains(names, name) {
			return ""
		}
		return value.Raw
	})
}

func texts(list gjson.Result) (all []string) {
	for _, text := range list.ForEach {
		all = append(all, text.Str)
	}
	return all
}
