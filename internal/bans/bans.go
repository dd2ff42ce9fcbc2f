// Package bans keeps the list of who may not connect.
//
// The list is one document, of which each node has a copy, so that a hello reads nothing.
// A second, small document changes after each change to it, and is all that nodes poll.
package bans

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	listKey, versionKey = "bans", "bans:version"
	maxBans             = 10_000
)

var errFull = protocol.BadRequest.Errorf("there are %d bans, which is the most; pardon someone first", maxBans)

// List is this node's copy.
type List struct {
	Store store.Store
	// OnChange is called after each time that the copy is replaced.
	OnChange func()

	copy atomic.Pointer[ends]

	// Guarded by reading.
	reading sync.Mutex
	version []byte

	// writing keeps this node's own changes from colliding in the store.
	writing sync.Mutex
}

// ends has the time at which each ban ends, or 0 if it never does.
type ends map[string]int64

func (l *List) over(_ string, until int64) bool { return until != 0 && until <= l.Store.Now() }

func (l *List) known() ends {
	if known := l.copy.Load(); known != nil {
		return *known
	}
	return nil
}

// Until gives the end of someone's ban, which is 0 if it has none.
func (l *List) Until(who string) (until int64, banned bool) {
	until, banned = l.known()[who]
	return until, banned && !l.over(who, until)
}

// Has reports whether someone is banned.
func (l *List) Has(who string) bool {
	_, banned := l.Until(who)
	return banned
}

// All gives the end of each ban, as the store has them now.
func (l *List) All() (map[string]int64, error) {
	_, all, err := l.read()
	return all, err
}

// Add bans someone, in place of any ban before. A length of 0 is for good.
func (l *List) Add(who string, length time.Duration) error {
	return l.change(func(all ends) {
		if all[who] = 0; length != 0 {
			all[who] = l.Store.Now() + length.Milliseconds()
		}
	})
}

// Remove ends someone's ban, if they have one.
func (l *List) Remove(who string) error { return l.change(func(all ends) { delete(all, who) }) }

// Refresh brings the copy up to date.
func (l *List) Refresh() error {
	l.reading.Lock()
	defer l.reading.Unlock()
	version, err := l.Store.Get(versionKey)
	if err != nil || l.copy.Load() != nil && bytes.Equal(version[0], l.version) {
		return err
	}
	_, all, err := l.read()
	if err != nil {
		return err
	}
	l.version = version[0]
	l.copy.Store(&all)
	l.OnChange()
	return nil
}

// read gives the document, and those of its bans that still hold.
func (l *List) read() (stored []byte, all ends, err error) {
	found, err := l.Store.Get(listKey)
	if err != nil {
		return nil, nil, err
	}
	if all = (ends{}); len(found[0]) > 0 {
		err = json.Unmarshal(found[0], &all)
	}
	maps.DeleteFunc(all, l.over)
	return found[0], all, err
}

func (l *List) change(edit func(ends)) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	err := store.ErrChanged
	for errors.Is(err, store.ErrChanged) {
		err = l.try(edit)
	}
	if err != nil {
		return err
	}
	version, err := l.Store.Get(versionKey)
	if err == nil {
		err = l.Store.Put(versionKey, version[0], []byte(rand.Text()), 0)
	}
	if err != nil && !errors.Is(err, store.ErrChanged) { // another node's new version does as well
		return err
	}
	return l.Refresh()
}

func (l *List) try(edit func(ends)) error {
	stored, all, err := l.read()
	if err != nil {
		return err
	}
	if edit(all); len(all) > maxBans {
		return errFull
	}
	return l.Store.Put(listKey, stored, protocol.Encode(all), 0)
}
