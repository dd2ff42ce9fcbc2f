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
type Header struct {
	Match   string          `json:"match"`
	Game    string          `json:"game"`
	Options json.RawMessage `json:"options"`
	Ended   int64           `json:"ended"`
	Seats   []Player        `json:"seats"`
	Outcome
	Away  []int `json:"away,omitempty"`
	Rated bool  `json:"rated,omitempty"`
}

// ReadHeader reads a record's header. It passes over the steps and the view without decoding them.
func ReadHeader(data []byte) (Header, error) {
	short := append(make([]byte, 0, 512), '{')
	for name, value := range gjson.ParseBytes(data).ForEach {
		if name.Str != "moves" && name.Str != "view" {
			short = append(append(short, name.Raw...), ':')
			short = append(append(short, value.Raw...), ',')
		}
	}
	short[len(short)-1] = '}'
	var header Header
	if _, err := json.Parse(short, &header, json.ZeroCopy); err != nil {
		return Header{}, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	if header.Match == "" || len(header.Results) != len(header.Seats) {
		return Header{}, fmt.Errorf("%w: it needs the id of a match, and a result for each seat", ErrUnreadable)
	}
	return header, nil
}

// Began is when the match began, in Unix milliseconds.
func (h Header) Began() int64 { return Began(h.Match) }

// People gives the ids of the players whom the record names: not the computer, and nobody who has been erased.
func (h Header) People() (ids []string) {
	for _, player := range h.Seats {
		if !player.Bot && !player.Deleted {
			ids = append(ids, player.ID)
		}
	}
	return ids
}

// Forfeits is what a history tells of a match beside its [Header].
type Forfeits struct {
	// Out has, for each seat, how it forfeited, or nil.
	Out []*string `json:"out"`
	// Untouched is true of a match for one player that was given up before any move.
	Untouched bool `json:"untouched,omitempty"`
}

// ReadForfeits looks through a record's steps, without playing them.
func ReadForfeits(data []byte) Forfeits {
	out := make([]*string, gjson.GetBytes(data, "seats.#").Int())
	if !bytes.Contains(data, []byte(`"forfeit"`)) {
		return Forfeits{Out: out}
	}
	steps := 0
	for _, step := range gjson.GetBytes(data, "moves").ForEach {
		steps++
		how := step.Get("forfeit").Str
		if how == "" {
			continue
		}
		if seat := int(step.Get("seat").Int()); seat >= 0 && seat < len(out) && out[seat] == nil {
			out[seat] = &how
		}
	}
	return Forfeits{Out: out, Untouched: len(out) == 1 && steps == 1 && out[0] != nil}
}

// Nobody stands for an erased player in this seat.
func Nobody(seat int) Player {
	return Player{ID: "deleted" + strconv.Itoa(seat), Name: DeletedName, Deleted: true}
}

// Unname gives the record with [Nobody] in a player's seat, and every other byte as it was.
// It gives data itself if the record does not name the player, and never changes data.
func Unname(data []byte, player string) []byte {
	for number, seat := range gjson.GetBytes(data, "seats").ForEach {
		if seat.Get("id").Str == player && !seat.Get("bot").Bool() {
			return slices.Concat(data[:seat.Index], protocol.Encode(Nobody(int(number.Int()))), data[seat.Index+len(seat.Raw):])
		}
	}
	return data
}
