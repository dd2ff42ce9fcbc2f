package players

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// Match is an entry of a history. All but Out, Private and Untouched are the record's own fields.
type Match struct {
	Match   string          `json:"match"`
	Game    string          `json:"game"`
	Options json.RawMessage `json:"options"`
	Ended   int64           `json:"ended"`
	Seats   []seat          `json:"seats"`
	Results []string        `json:"results"`
	Reason  string          `json:"reason"`
	// Out has, for each seat, how it forfeited, or nil.
	Out    []*string `json:"out"`
	Ending string    `json:"ending,omitempty"`
	Teams  []int     `json:"teams,omitempty"`
	Points []int     `json:"points,omitempty"`
	Ranks  []int     `json:"ranks,omitempty"`
	Away   []int     `json:"away,omitempty"`
	Rated  bool      `json:"rated,omitempty"`
	// Private is true of a match that is in no public history.
	Private bool `json:"private,omitempty"`
	// Untouched is true of a match for one that was given up before any move.
	Untouched bool `json:"untouched,omitempty"`
}

type seat struct {
	protocol.Player
	Deleted bool `json:"deleted,omitempty"`
}

func parseMatch(record []byte) (Match, error) {
	var r struct {
		Match
		Moves []struct {
			Seat    int
			Forfeit *string
		}
	}
	if len(record) == 0 {
		return r.Match, store.ErrNotFound
	}
	err := json.Unmarshal(record, &r)
	r.Out = make([]*string, len(r.Seats))
	for _, step := range r.Moves {
		r.Out[step.Seat] = cmp.Or(r.Out[step.Seat], step.Forfeit)
	}
	r.Untouched = len(r.Seats) == 1 && len(r.Moves) == 1 && r.Out[0] != nil
	return r.Match, err
}

func (p *Players) match(id string) (Match, error) {
	record, err := p.Record(id)
	if err != nil {
		return Match{}, err
	}
	return parseMatch(record)
}

// Page is part of a history.
type Page struct {
	Matches []Match `json:"matches"`
	Next    string  `json:"next,omitempty"`
}

// History gives a page of a player's matches, newest first. The first cursor is empty.
func (p *Players) History(player, cursor string, withPrivate bool) (page Page, err error) {
	places, private, err := p.places(player, cursor, store.PageSize+1, withPrivate)
	if len(places) > store.PageSize {
		places = places[:store.PageSize]
		page.Next = places[len(places)-1]
	}
	filings, failure := p.filings(slices.Compact(places)) // Redis has a match twice while it is being amended
	page.Matches = []Match{}
	for i, f := range filings {
		if match, err := parseMatch(f.Record); err == nil && slices.Contains(f.People(), player) { // or it is pruned, or they are erased
			match.Private = slices.Contains(private, places[i])
			page.Matches = append(page.Matches, match)
		}
	}
	return page, errors.Join(err, failure)
}

// filings gives the record at each place, as Record would.
func (p *Players) filings(places []string) ([]*store.Filing, error) {
	matches := make([]string, len(places))
	for i, place := range places {
		_, matches[i] = store.SplitPlace(place)
	}
	records, err := p.Store.Records(matches)
	if err != nil {
		return nil, err
	}
	filings := make([]*store.Filing, len(records))
	for i, record := range records {
		filings[i] = &store.Filing{Match: matches[i], Record: record}
	}
	return filings, p.honourErasures(filings...)
}

// places gives those of up to n of a player's matches, newest first, and which of them are private.
func (p *Players) places(player, before string, n int, withPrivate bool) (places, private []string, err error) {
	places, err = p.Store.History(player, before, n)
	if err != nil || !withPrivate {
		return places, nil, err
	}
	private, err = p.Store.LinesBefore(store.PrivateIndex(player), before, n)
	places = append(places, private...)
	slices.Sort(places)
	slices.Reverse(places)
	return places[:min(n, len(places))], private, err
}

// lastMatch gives the id of the last that a player finished, or nothing.
func (p *Players) lastMatch(player string, known profile) (string, error) {
	places, _, err := p.places(player, "", 1, true)
	if len(places) == 0 {
		return "", err
	}
	if _, match := store.SplitPlace(places[0]); began(match) > known.Erased {
		return match, err
	}
	return "", err
}

// began gives the start of the second in which a match began, with which its id begins.
func began(match string) int64 {
	const randomPart = 16
	seconds, _ := strconv.ParseInt(match[:max(0, len(match)-randomPart)], 36, 64)
	return max(1, seconds*1000)
}
