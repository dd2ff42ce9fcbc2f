package protocol

import (
	"encoding/json"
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
	Kind *Kind // nil for a type that is not known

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
	if r.Kind = kinds[r.Type]; r.Kind == nil {
		f.refuse("type", "one that this server knows")
	} else if r.Kind.read != nil {
		r.Kind.read(r, &f)
	}
	return r, f.err
}

func readHello(r *Request, f *fields) { r.Name, r.Token = f.text("name"), f.text("token") }
func readQueue(r *Request, f *fields) { r.Table, r.Replace = readTable(f), f.flag("replace", false) }
func readRoom(r *Request, f *fields)  { r.Room = need(f, "room", f.maybeText("room")) }
func readMove(r *Request, f *fields)  { r.N, r.Move = need(f, "n", f.maybeInt("n")), f.raw("move") }
func readSeat(r *Request, f *fields)  { r.Seat = need(f, "seat", f.maybeInt("seat")) }
func readLobby(r *Request, f *fields) { r.On = f.flag("on", true) }

func readCreate(r *Request, f *fields) {
	t := readTable(f)
	t.Seats, t.Bots, t.Clock = f.maybeInt("seats"), f.maybeInt("bots"), f.maybeInt("clock")
	t.Public, t.Sit = f.flag("public", false), f.flag("sit", true)
	r.Table = t
}

func readReady(r *Request, f *fields) {
	r.Salt, r.Commit = f.text("salt"), f.maybeText("commit")
	if !ValidSalt(r.Salt) {
		f.refuse("salt", "at most 64 letters, digits, hyphens and underscores")
	}
}

func readChat(r *Request, f *fields) {
	r.Text = f.text("text")
	if r.Text == "" || utf8.RuneCountInString(r.Text) > maxChat {
		f.refuse("text", "1 to 500 characters")
	}
}

func readTable(f *fields) *Table {
	t := &Table{Game: strings.Clone(need(f, "game", f.maybeText("game")))}
	if v := f.get("options"); v.Type != gjson.Null && json.Unmarshal([]byte(v.Raw), &t.Options) != nil {
		f.refuse("options", "an object")
	}
	return t
}
