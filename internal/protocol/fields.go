package protocol

import (
	"encoding/json"
	"math"
	"strings"

	"github.com/tidwall/gjson"
)

// fields reads a JSON object one field at a time, and keeps the first fault.
// Unlike a struct for encoding/json, it minds the case of a key, and ignores the
// fields of other messages.
type fields struct {
	object string
	err    error
}

func (f *fields) get(name string) gjson.Result { return gjson.Get(f.object, name) }

func (f *fields) refuse(name, want string) {
	if f.err == nil {
		f.err = BadRequest.Englishf("the field %s must be %s", name, want)
	}
}

func need[T any](f *fields, name string, value *T) (found T) {
	if value == nil {
		f.refuse(name, "given")
		return found
	}
	return *value
}

func (f *fields) maybeText(name string) *string {
	v := f.get(name)
	if v.Type == gjson.String {
		return new(v.Str)
	}
	if v.Type != gjson.Null {
		f.refuse(name, "a string")
	}
	return nil
}

func (f *fields) text(name string) string {
	if s := f.maybeText(name); s != nil {
		return strings.Clone(*s) // or it would keep the whole message in memory
	}
	return ""
}

func (f *fields) maybeInt(name string) *int { return whole[int](f, name, math.MaxInt32) }

// maybeTime reads Unix milliseconds.
func (f *fields) maybeTime(name string) *int64 { return whole[int64](f, name, 1<<53) }

func whole[T int | int64](f *fields, name string, most float64) *T {
	v := f.get(name)
	if v.Type == gjson.Number && v.Num == math.Trunc(v.Num) {
		return new(T(min(max(v.Num, -most-1), most)))
	}
	if v.Type != gjson.Null {
		f.refuse(name, "a whole number")
	}
	return nil
}

func (f *fields) maybeInts(name string) (all []int) {
	v := f.get(name)
	if v.Type != gjson.Null && (json.Unmarshal([]byte(v.Raw), &all) != nil || strings.Contains(v.Raw, "null")) {
		f.refuse(name, "a list of whole numbers")
	}
	return all
}

func (f *fields) flag(name string, otherwise bool) bool {
	v := f.get(name)
	if v.IsBool() {
		return v.Bool()
	}
	if v.Type != gjson.Null {
		f.refuse(name, "true or false")
	}
	return otherwise
}

func (f *fields) maybeFlag(name string) *bool {
	if f.get(name).Type == gjson.Null {
		return nil
	}
	return new(f.flag(name, false))
}

func (f *fields) raw(name string) json.RawMessage {
	v := f.get(name)
	if v.Type == gjson.Null {
		f.refuse(name, "given")
	}
	return json.RawMessage(v.Raw)
}
