package members

import (
	"crypto/rand"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// turnKey has a document while some node changes the list.
	turnKey = "members:turn"
	// turnLife is how long a node that dies in its turn holds up the others.
	turnLife  = 5 * time.Second
	turnAgain = 10 * time.Millisecond
)

var errNoTurn = protocol.Unavailable.Englishf("other changes to the members are under way; try again in a moment")

// inTurn makes a change while no other node makes one.
func (l *List) inTurn(change func() error) error {
	l.changing <- struct{}{}
	defer func() { <-l.changing }()
	mine := []byte(rand.Text())
	if err := l.awaitTurn(mine); err != nil {
		return err
	}
	err := change()
	_ = l.writeTurn(store.Document{Key: turnKey, Old: mine}) // or the turn runs out
	return err
}

func (l *List) awaitTurn(mine []byte) error {
	for began := time.Now(); time.Since(began) < 2*turnLife; time.Sleep(turnAgain) {
		err := l.writeTurn(store.Document{Key: turnKey, Data: mine, Life: turnLife})
		if !errors.Is(err, store.ErrChanged) {
			return err
		}
	}
	return errNoTurn
}

func (l *List) writeTurn(turn store.Document) error {
	return l.store.Write(store.Batch{Documents: []store.Document{turn}, Lazy: true})
}
