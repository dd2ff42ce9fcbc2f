package protocol

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

const (
	maxID       = 64
	maxPlayerID = len("u:") + 255*utf8.UTFMax
	maxChat     = 500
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
	Link, Auth  *string
	Listed      *bool   // hello, rename
	NewName     *string // rename
	Table       *Table  // queue, create
	Replace     bool    // queue
	Room        string  // join, watch, quit
	Past        bool    // join, watch
	WantSeat    *int    // join
	Undecided   bool    // join: an invited player only looks
	Salt        string  // ready
	SaltUnused  bool    // ready: the room sets it, for the reply
	Commit      *string
	N           int    // move, offer
	Offer       string // its kind
	Move        json.RawMessage
	Seat        int    // vacate
	Text        string // chat
	On, Places  bool   // lobby; On for offer, listen and pause too
	Changes     bool   // lobby
	Layout             // arrange
	Player      string // remove, report
	Bar, Keep   bool
	Chat        *string // settle
	Organize    *Organize
	Tournament  string // follow, enter, withdraw, begin, amend, finish, pause, rename
	Locked      *bool
}

// BotSeat stands for the computer in a list of seats.
const BotSeat = "bot"

// Table is what a queue or create asks for. A number left out is nil.
type Table struct {
	Game                         string
	Options                      map[string]any
	Seats, Bots, Clock           *int
	Bank, Increment, Days, Level *int
	Seat                         int // of whoever creates the room
	Public, Sit, Host, Rated     bool
	Invite                       string // the id of a player who is challenged
	Chat                         *string
}

// NamesClock reports whether any field of a clock is given.
func (t *Table) NamesClock() bool {
	return t.Clock != nil || t.Bank != nil || t.Increment != nil || t.Days != nil
}

// Decode reads a message. The request comes back with an error too, so that
// the refusal can carry its id. A null field counts as one left out.
func Decode(data []byte) (*Request, error) {
	r := &Request{}
	f := fields{object: strings.TrimSpace(string(data))}
	if !json.Valid(data) || f.object[0] != '{' {
		return r, BadRequest.Englishf("a message must be one JSON object")
	}
	r.ID = f.maybeText("id")
	if r.ID != nil && len(*r.ID) > maxID {
		r.ID = nil
		f.refuse("id", "at most 64 bytes")
	}
	r.Type = need(&f, "type", f.maybeText("type"))
	if r.Kind = roomKinds[r.Type]; r.Kind == nil || f.get("tournament").Type != gjson.Null {
		r.Kind = kinds[r.Type]
	}
	if r.Kind == nil {
		f.refuse("type", "one that this server knows")
	} else if r.Kind.read != nil {
		r.Kind.read(r, &f)
	}
	return r, f.err
}

func readHello(r *Request, f *fields) {
	r.Name, r.Token, r.Link, r.Auth = f.text("name"), f.text("token"), f.maybeText("link"), f.maybeText("auth")
	r.Listed = f.maybeFlag("listed")
}

// readRename reads a player's own rename, or a host's of an entrant.
func readRename(r *Request, f *fields) {
	if f.maybeText("tournament") != nil || f.maybeText("player") != nil {
		readEntrantsName(r, f)
		return
	}
	r.NewName, r.Listed = f.maybeText("name"), f.maybeFlag("listed")
}

func readOn(r *Request, f *fields) { r.On = f.flag("on", true) }

func readRoom(r *Request, f *fields) { r.Room = need(f, "room", f.maybeText("room")) }
func readMove(r *Request, f *fields) { r.N, r.Move = need(f, "n", f.maybeInt("n")), f.raw("move") }
func readSeat(r *Request, f *fields) { r.Seat = need(f, "seat", f.maybeInt("seat")) }

func readQueue(r *Request, f *fields) {
	r.Table, r.Replace = readTable(f), f.flag("replace", false)
	// Most games ignore the clock, so one that is malformed is only one that no game has.
	apart := fields{object: f.object}
	if readClock(r.Table, &apart); apart.err != nil {
		r.Table.Clock = new(-1)
	}
}

func readClock(t *Table, f *fields) {
	t.Clock, t.Bank, t.Increment, t.Days = f.maybeInt("clock"), f.maybeInt("bank"), f.maybeInt("increment"), f.maybeInt("days")
}

func readOffer(r *Request, f *fields) {
	r.Offer, r.N, r.On = need(f, "kind", f.maybeText("kind")), need(f, "n", f.maybeInt("n")), f.flag("on", true)
}

func readLobby(r *Request, f *fields) {
	r.On, r.Changes = f.flag("on", true), f.flag("changes", false)
	r.Places = r.On || f.flag("places", false)
}

func readWatch(r *Request, f *fields) {
	readRoom(r, f)
	r.Past = f.flag("past", false)
}

func readJoin(r *Request, f *fields) {
	readWatch(r, f)
	r.WantSeat, r.Undecided = f.maybeInt("seat"), !f.flag("accept", true)
}

// Layout is what an arrange asks for.
type Layout struct {
	// Order has a player's id, [BotSeat] or nothing for each seat.
	Order []string
	// Teams is nil for the game's usual teams.
	Teams []int
	// Hold keeps the match from starting until the next arrange.
	Hold bool
}

func readArrange(r *Request, f *fields) {
	seats := f.get("seats")
	for _, seat := range seats.Array() {
		if seat.Type != gjson.Null && seat.Str == "" {
			seats = gjson.Result{}
		}
		r.Order = append(r.Order, seat.Str)
	}
	if !seats.IsArray() {
		f.refuse("seats", `a list with a player's id, "bot" or null for each seat`)
	}
	r.Teams, r.Hold = f.maybeInts("teams"), f.flag("hold", false)
}

func readPlayer(r *Request, f *fields) {
	r.Player = f.text("player")
	if r.Player == "" || len(r.Player) > maxPlayerID {
		f.refuse("player", "a player's id")
	}
}

func readRemove(r *Request, f *fields) {
	readPlayer(r, f)
	r.Bar, r.Keep = f.flag("bar", false), f.flag("keep", false)
	if r.Keep && r.Bar {
		f.refuse("keep", "left out with bar, since a player who is barred cannot keep a seat")
	}
}

func readSettle(r *Request, f *fields) {
	r.Chat = readChatMode(f)
	r.Locked = f.maybeFlag("locked")
}

func readChatMode(f *fields) *string {
	mode := f.maybeText("chat")
	if mode != nil && !slices.Contains(ChatModes, *mode) {
		f.refuse("chat", "on, phrases or off")
	}
	return mode
}

func readCreate(r *Request, f *fields) {
	t := readTable(f)
	t.Seats, t.Bots, t.Level = f.maybeInt("seats"), f.maybeInt("bots"), f.maybeInt("level")
	readClock(t, f)
	t.Public, t.Sit = f.flag("public", false), f.flag("sit", true)
	if seat := f.maybeInt("seat"); seat != nil {
		t.Seat = *seat
	}
	t.Host, t.Chat = f.flag("host", false), readChatMode(f)
	t.Invite, t.Rated = f.text("invite"), f.flag("rated", false)
	if len(t.Invite) > maxPlayerID {
		f.refuse("invite", "a player's id")
	}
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
