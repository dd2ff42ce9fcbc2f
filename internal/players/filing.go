package players

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// File does all that follows a match's end, or makes it due. Each step is safe to repeat.
func (p *Players) File(f store.Filing) error {
	if f.Late {
		if err := p.honourErasures(&f); err != nil {
			return err
		}
	}
	if err := p.Store.File(f); err != nil || !f.Rated {
		return err
	}
	return p.Store.Schedule(ratingsDue, f.Match, p.Store.Now())
}

// Record gives a match's record, or [store.ErrNotFound]. It names nobody whose erasure is under way.
func (p *Players) Record(match string) ([]byte, error) {
	f := store.Filing{Match: match}
	var err error
	if f.Record, err = p.Store.Record(match); err == nil {
		err = p.honourErasures(&f)
	}
	return f.Record, err
}

// named looks at each part of a filing, since a write that was cut short can have amended only one.
func named(f *store.Filing) []string {
	return slices.Concat(f.People(), f.Listed, store.Filing{Record: f.Summary}.People())
}

func (p *Players) honourErasures(filings ...*store.Filing) error {
	var people []string
	for _, f := range filings {
		people = append(people, named(f)...)
	}
	slices.Sort(people)
	people = slices.Compact(people)
	profiles, err := p.profiles(people)
	for i, known := range profiles {
		for _, f := range filings {
			if began(f.Match) <= known.Erased {
				unname(f, people[i])
			}
		}
	}
	return err
}

// unname takes a player out of a filing. Every node makes the same of it.
func unname(f *store.Filing, player string) {
	f.Record, f.Summary = replaceSeat(f.Record, player), replaceSeat(f.Summary, player)
	f.Listed = slices.DeleteFunc(slices.Clone(f.Listed), func(id string) bool { return id == player })
	f.Counted = slices.DeleteFunc(slices.Clone(f.Counted), func(s store.Standing) bool { return s.ID == player })
}

// replaceSeat leaves all else in the JSON as it is, byte for byte.
func replaceSeat(data []byte, player string) []byte {
	for number, s := range gjson.GetBytes(data, "seats").ForEach {
		if s.Get("id").Str == player && !s.Get("bot").Bool() {
			nobody := seat{protocol.Player{ID: "deleted" + number.String(), Name: "Deleted player"}, true}
			return slices.Concat(data[:s.Index], protocol.Encode(nobody), data[s.Index+len(s.Raw):])
		}
	}
	return data
}
