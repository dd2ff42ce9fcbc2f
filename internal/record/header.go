package record

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/segmentio/encoding/json" // which decodes a history's headers twice as fast
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
)

// DeletedName is shown in place of the name of a player who has been erased.
const DeletedName = "Deleted player"

// Header is who played a finished match, and how it came out. Its JSON has the record's own fields.
// Anyone may see it: its options have none of lines, and so no secret one.
type Header struct {
	Match   string          `json:"match"`
	Game    string          `json:"game"`
	Options json.RawMessage `json:"options"`
	Ended   int64           `json:"ended"`
	Seats   []Player        `json:"seats"`
	Outcome
	Away    []int  `json:"away,omitempty"`
	Rated   bool   `json:"rated,omitempty"`
	Sealed  bool   `json:"sealed,omitempty"`
	Sitting string `json:"sitting,omitempty"`
}

// ReadHeader reads a record's header. It passes over the steps and the view without decoding them.
func ReadHeader(data []byte) (Header, error) {
	var unlisted []string
	short := rewrite(gjson.ParseBytes(data), func(name string, value gjson.Result) string {
		switch name {
		case "lines_options": // which the secret ones are too
			unlisted = texts(value)
		case "moves", "view", "carried":
			return ""
		}
		return value.Raw
	})
	var header Header
	if _, err := json.Parse(short, &header, json.ZeroCopy); err != nil {
		return Header{}, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	if header.Match == "" || len(header.Results) != len(header.Seats) {
		return Header{}, fmt.Errorf("%w: it needs the id of a match, and a result for each seat", ErrUnreadable)
	}
	if unlisted != nil {
		header.Options = without(gjson.ParseBytes(header.Options), unlisted)
	}
	return header, nil
}

// Began is when the match began, in Unix milliseconds.
func (h Header) Began() int64 { return Began(h.Match) }

// People gives the id of each seat that has a [Player.Person].
func (h Header) People() (ids []string) {
	for _, player := range h.Seats {
		if player.Person() {
			ids = append(ids, player.ID)
		}
	}
	return ids
}

// Forfeits is what a history tells of a match beside its [Header].
type Forfeits struct {
	// Out has, for each seat, how it forfeited, or nil.
	Out []*string `json:"out"`
	// Untouched is true of a match with one person in it, who gave it up before making a move.
	Untouched bool `json:"untouched,omitempty"`
}

// ReadForfeits looks through the steps of the record with this header, without playing them.
func (h Header) ReadForfeits(data []byte) Forfeits {
	out := make([]*string, len(h.Seats))
	if h.Reason == Played && !bytes.Contains(data, []byte(`"forfeit"`)) {
		return Forfeits{Out: out}
	}
	moved := make([]bool, len(h.Seats))
	for _, step := range gjson.GetBytes(data, "moves").ForEach {
		switch seat, how := int(step.Get("seat").Int()), step.Get("forfeit").Str; {
		case seat < 0 || seat >= len(out):
		case how != "" && out[seat] == nil:
			out[seat] = &how
		case !moved[seat]:
			moved[seat] = step.Get("move").Exists() && !step.Get("auto").Bool()
		}
	}
	person := OnlyPerson(h.Seats)
	return Forfeits{Out: out, Untouched: person >= 0 && !moved[person] && (out[person] != nil || h.Reason == Abandoned)}
}

// OnlyPerson gives the one seat that is neither the computer's nor empty, or -1.
func OnlyPerson(seats []Player) int {
	isPerson := func(p Player) bool { return !p.Bot && !p.Empty }
	seat := slices.IndexFunc(seats, isPerson)
	if slices.ContainsFunc(seats[seat+1:], isPerson) {
		return -1
	}
	return seat
}

// Nobody stands for an erased player in this seat.
func Nobody(seat int) Player {
	return Player{ID: "deleted" + strconv.Itoa(seat), Name: DeletedName, Deleted: true}
}

// Unname gives the record with [Nobody] in a player's seat, and every other byte as it was.
// It gives data itself if the record does not name the player, and never changes data.
func Unname(data []byte, player string) []byte {
	for number, seat := range gjson.GetBytes(data, "seats").ForEach {
		if seat.Get("id").Str == player && !seat.Get("bot").Bool() && !seat.Get("empty").Bool() {
			return replace(data, seat, protocol.Encode(Nobody(int(number.Int()))))
		}
	}
	return data
}
