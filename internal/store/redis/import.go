package redis

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/store"
)

const (
	importBatch = 200
	importTries = 5
	// A note's key and its digests are this many bytes of a hash, so none names a player.
	digestBytes = 12
)

// Import brings in the items of another store. It notes each that it has brought, and in what
// state, so a second import passes over it, whatever nodes have made of it since. An item that
// has changed at its source replaces only what is still as the last import left it.
//
// An item is noted after it is written, and each write is safe to repeat.
type Import struct {
	// Written counts the items that were new or had changed, and Kept those where Redis had another of its own.
	Written, Kept int

	s       *Store
	waiting []store.Item // all of one type
	// twins has the matches that ended both at the source and here, by id. The standings have them already.
	twins map[string]store.Filing
}

// Import gives an import, whose last call must be Flush.
func (s *Store) Import() *Import { return &Import{s: s, twins: map[string]store.Filing{}} }

// Add brings an item in, now or with a later call.
func (in *Import) Add(item store.Item) (err error) {
	if n := len(in.waiting); n == importBatch || n > 0 && reflect.TypeOf(item) != reflect.TypeOf(in.waiting[0]) {
		err = in.Flush()
	}
	in.waiting = append(in.waiting, item)
	return err
}

// Flush brings in the items that wait, and rides out a short outage.
func (in *Import) Flush() error {
	for try := 1; ; try++ {
		err := in.bring(in.waiting)
		if err == nil || try == importTries || isFull(err) || !in.s.pause(time.Second) {
			in.waiting = nil
			return err
		}
	}
}

// parcel is an item, and the way to write it.
type parcel struct {
	name, state string
	// look, if given, reads what Redis has in the item's place.
	look *call
	// write is given the state in which the item was last brought, if ever. It gives no calls if Redis keeps its own.
	write func(last, found string) ([]*call, error)
}

func (in *Import) bring(items []store.Item) error {
	ledger := in.s.prefix + "{copy}:ledger"
	parcels, lasts := make([]parcel, len(items)), make([]*call, len(items))
	for i, item := range items {
		parcels[i] = in.pack(item)
		parcels[i].name = digest(fmt.Sprintf("%T %s", item, parcels[i].name))
		lasts[i] = command("hget", ledger, parcels[i].name)
	}
	if err := in.s.doAll(lasts...); err != nil {
		return err
	}
	var changed []int
	var looks, writes, notes []*call
	for i, p := range parcels {
		if p.state != lasts[i].reply.text() {
			if changed = append(changed, i); p.look != nil {
				looks = append(looks, p.look)
			}
		}
	}
	if err := in.s.doAll(looks...); err != nil {
		return err
	}
	for _, i := range changed {
		p := parcels[i]
		calls, err := p.write(lasts[i].reply.text(), cmp.Or(p.look, &call{}).reply.text())
		if err != nil {
			return err
		}
		if len(calls) > 0 {
			writes, notes = append(writes, calls...), append(notes, command("hset", ledger, p.name, p.state))
		}
	}
	for _, calls := range [][]*call{writes, notes} {
		if err := in.s.doAll(calls...); err != nil {
			return err
		}
	}
	in.Written, in.Kept = in.Written+len(notes), in.Kept+len(changed)-len(notes)
	return nil
}

// digest is empty for no text.
func digest(text string) string {
	if text == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(text))
	return string(sum[:digestBytes])
}

// always is for an item that can undo nothing.
func always(name string, state any, calls ...*call) parcel {
	return parcel{name: name, state: fmt.Sprint(state), write: func(_, _ string) ([]*call, error) { return calls, nil }}
}

func (in *Import) pack(item store.Item) parcel {
	s := in.s
	switch item := item.(type) {
	case store.Document:
		return in.document(item)
	case store.Line:
		return always(item.Index+"\n"+item.Text, 1, s.indexing(nil, []store.Line{item})...)
	case store.Filing:
		return in.filing(item)
	case store.Tally:
		return in.tally(item)
	case store.SeatNote:
		return always(item.Room+" "+item.Player, item.At, s.noting(item.Player, item.Room, item.Prolonged))
	case store.Room:
		return in.room(item)
	case store.DueKey:
		return always(item.Kind+" "+item.Key, item.At, s.scheduling(item.Kind, item.Key, item.At))
	}
	panic(fmt.Sprintf("%T is no item", item))
}

func (in *Import) document(d store.Document) parcel {
	key, state := in.s.documentKey(d.Key), digest(string(d.Data))
	return parcel{d.Key, state, command("get", key), func(last, found string) ([]*call, error) {
		if now := digest(found); now != last && now != state {
			return nil, nil
		}
		return []*call{putScript.with(1, key, found, d.Data, d.Life.Milliseconds())}, nil
	}}
}

func (in *Import) filing(f store.Filing) parcel {
	s, state := in.s, digest(string(f.Record))
	return parcel{f.Match, state, command("get", s.recordKey(f.Match)), func(last, found string) ([]*call, error) {
		switch now := digest(found); {
		case now != last && now != state:
			if last == "" {
				in.twins[f.Match] = f
			}
			return nil, nil
		case last != "":
			return s.filing(f), in.erase(f, found)
		}
		calls := append(s.filing(f), command("set", s.archive("format"), store.Format, "nx"))
		if !f.Outlived(s.Now(), markLife) { // its room will file it again, and its tallies come by themselves
			calls = append(calls, command("set", s.countedKey(f), 1, "px", markLife.Milliseconds()))
		}
		return calls, nil
	}}
}

// erase follows the source in taking players out of a match, which is the one way in which a record changes.
func (in *Import) erase(f store.Filing, record string) (err error) {
	for _, player := range (store.Filing{Record: []byte(record)}).People() {
		if !slices.Contains(f.People(), player) {
			err = cmp.Or(err, in.s.DropStanding(f.Game, player, f.Ended), in.s.Unlist(player, f.Place()))
		}
	}
	if err != nil {
		return err
	}
	return in.s.Amend(f)
}

// tally adds what the player has gained at the source since the last import, as if that were one match.
func (in *Import) tally(t store.Tally) parcel {
	for _, twin := range in.twins {
		for _, counted := range twin.Counted {
			if twin.Game == t.Game && counted.ID == t.ID {
				t.Standing = less(t.Standing, counted)
			}
		}
	}
	name := t.Game + " " + t.ID
	state, _ := json.Marshal(store.Standing{Won: t.Won, Lost: t.Lost, Draw: t.Draw})
	return parcel{name, string(state), nil, func(last, _ string) ([]*call, error) {
		var brought store.Standing
		_ = json.Unmarshal([]byte(last), &brought) // none, if it never was
		return []*call{in.s.standings("count", store.Filing{
			Match: fmt.Sprintf("copy-%x", digest(name+string(state))), Game: t.Game, Ended: t.Played, Counted: []store.Standing{less(t.Standing, brought)},
		})}, nil
	}}
}

func less(a, b store.Standing) store.Standing {
	return store.Standing{Player: a.Player, Won: max(0, a.Won-b.Won), Lost: max(0, a.Lost-b.Lost), Draw: max(0, a.Draw-b.Draw)}
}

func (in *Import) room(r store.Room) parcel {
	s, life := in.s, store.JournalLife
	if r.Prolonged {
		life += store.Prolonged
	}
	journal, viewers := s.key("room", r.Name, "journal"), s.key("room", r.Name, "viewers")
	state := digest(string(r.Entries[len(r.Entries)-1].AppendTo(nil)))
	return parcel{r.Name, state, command("lindex", journal, -1), func(last, found string) ([]*call, error) {
		if now := digest(found); now != last && now != state {
			return nil, nil
		}
		end, _ := store.ParseEntry(found) // whose id is 0 if there is none
		args := []any{journal, viewers, life.Milliseconds(), s.channels, s.node, r.Name, store.AppendID(nil, end.ID), true}
		for _, e := range r.Entries {
			args = append(args, e.AppendTo(nil))
		}
		// The move is a gap in the room's service, even if nodes have been at work here all along.
		calls := []*call{command("hset", viewers, "gap", s.Now()), command("pexpire", viewers, presenceLife.Milliseconds()), appendScript.with(2, args...)}
		if len(r.Summary) > 0 {
			calls = append(calls, s.summarizing(r.Name, r.Entries[len(r.Entries)-1].ID, r.Summary))
		}
		return calls, nil
	}}
}
