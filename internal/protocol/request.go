package protocol

import (
	"encoding/json"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

const (
	maxID   = 64
	maxChat = 500
)

var validSalt = regexp.MustCompile(`^[A-Za-z0-9_-]*$`)

// ValidSalt reports whether a player may bring this salt to a match.
func ValidSalt(salt string) bool { return len(salt) <= 64 && validSalt.MatchString(salt) }

// Request is a message from a client. Only the fields of its type are set.
type Request struct {
	Type string
	ID   *string

	Name, Token string // hello
	Table       *Table // queue, create
	Replace     bool   // queue
	Room        string // join, watch
	Salt        string // ready
	Commit      *string
	N           int // move
	Move        json.RawMessage
	Seat        int    // vacate
	Text        string // chat
	On          bool   // lobby
}

// Table is what a queue or create asks for. A number left out is nil.
type Table struct {
	Game               string
	Options            map[string]any
	Seats, Bots, Clock *int
	Public, Sit        bool
}

// Decode reads a message. The request comes back with an error too, so that
// the refusal can carry its id. A null field counts as one left out.
func Decode(data []byte) (*Request, error) {
	r := &Request{}
	f := fields{object: strings.TrimSpace(string(data))}
	if !json.Valid(data) || f.object[0] != '{' {
		return r, BadRequest.Errorf("a message must be one JSON object")
	}
	r.ID = f.maybeText("id")
	if r.ID != nil && len(*r.ID) > maxID {
		r.ID = nil
		f.refuse("id", "at most 64 bytes")
	}
	r.Type = need(&f, "type", f.maybeText("type"))
	r.read(&f)
	return r, f.err
}

func (r *Request) read(f *fields) {
	switch r.Type {
	case "hello":
		r.Name, r.Token = f.text("name"), f.text("token")
	case "queue":
		r.Table, r.Replace = readTable(f), f.flag("replace", false)
	case "create":
		t := readTable(f)
		t.Seats, t.Bots, t.Clock = f.maybeInt("seats"), f.maybeInt("bots"), f.maybeInt("clock")
		t.Public, t.Sit = f.flag("public", false), f.flag("sit", true)
		r.Table = t
	case "join", "watch":
		r.Room = need(f, "room", f.maybeText("room"))
	case "ready":
		r.Salt, r.Commit = f.text("salt"), f.maybeText("commit")
		if !ValidSalt(r.Salt) {
			f.refuse("salt", "at most 64 letters, digits, hyphens and underscores")
		}
	case "move":
		r.N, r.Move = need(f, "n", f.maybeInt("n")), f.raw("move")
	case "vacate":
		r.Seat = need(f, "seat", f.maybeInt("seat"))
	case "chat":
		r.Text = f.text("text")
		if r.Text == "" || utf8.RuneCountInString(r.Text) > maxChat {
			f.refuse("text", "1 to 500 characters")
		}
	case "lobby":
		r.On = f.flag("on", true)
	case "resign", "leave", "fill", "ping":
	default:
		f.refuse("type", "one that this server knows")
	}
}

func readTable(f *fields) *Table {
	t := &Table{Game: strings.Clone(need(f, "game", f.maybeText("game")))}
	if v := f.get("options"); v.Type != gjson.Null && json.Unmarshal([]byte(v.Raw), &t.Options) != nil {
		f.refuse("options", "an object")
	}
	return t
}

// fields reads a JSON object one field at a time, and keeps the first fault.
// Unlike a struct for encoding/json, it minds the case of a key, ignores the
// fields of other messages, and needs little of the reader's stack.
type fields struct {
	object string
	err    error
}

func (f *fields) get(name string) gjson.Result { return gjson.Get(f.object, name) }

func (f *fields) refuse(name, want string) {
	if f.err == nil {
		f.err = BadRequest.Errorf("the field %s must be %s", name, want)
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

func (f *fields) maybeInt(name string) *int {
	v := f.get(name)
	if v.Type == gjson.Number && v.Num == math.Trunc(v.Num) {
		return new(int(min(max(v.Num, math.MinInt32), math.MaxInt32)))
	}
	if v.Type != gjson.Null {
		f.refuse(name, "a whole number")
	}
	return nil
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

func (f *fields) raw(name string) json.RawMessage {
	v := f.get(name)
	if v.Type == gjson.Null {
		f.refuse(name, "given")
	}
	return json.RawMessage(v.Raw)
}
