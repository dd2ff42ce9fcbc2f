package main

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"sync"

	"github.com/parlor/parlor/hub"
)

// book is all that the club keeps. A larger site would have a database.
type book struct {
	Secret  string
	Members map[string]member // by name, in lower case
	Matches []*match
}

type member struct {
	ID, Name string
	Password []byte // a slow hash
}

// seat has the id that Parlor makes of the subject of the member's token.
func (m member) seat() hub.Seat { return hub.Seat{ID: "u:" + m.ID, Name: m.Name} }

type match struct {
	Room, White, Black string
	// Score and the id of the Record are empty until it has ended.
	Score, Record string
}

// match gives a room's match, which it adds if it is new.
func (b *book) match(room, white, black string) *match {
	for _, m := range b.Matches {
		if m.Room == room {
			return m
		}
	}
	b.Matches = append(b.Matches, &match{Room: room, White: white, Black: black})
	return b.Matches[len(b.Matches)-1]
}

type bookFile struct {
	path    string
	writing sync.Mutex
}

func (f *bookFile) read() (b book, err error) {
	data, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return book{Secret: rand.Text() + rand.Text(), Members: map[string]member{}}, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &b)
	}
	return b, err
}

// update replaces the whole file, so that a crash leaves the old book or the new.
func (f *bookFile) update(change func(*book)) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	b, err := f.read()
	if err != nil {
		return err
	}
	change(&b)
	next, err := os.OpenFile(f.path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(next).Encode(b), next.Sync(), next.Close()); err != nil {
		return err
	}
	return os.Rename(next.Name(), f.path)
}
