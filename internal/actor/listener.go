package actor

import "github.com/parlor/parlor/internal/store"

// Hearer is an [Actor] that hears what its copies on other nodes say.
type Hearer interface {
	Hear(message []byte) error
	HearCount(node string, spectators int)
}

// listener is how the store reaches an actor.
type listener struct{ *Shell }

func (l listener) Appended(after uint64, entry store.Entry) {
	if !l.PostNews(Task{Do: func() error { return l.replica.Follow(after, entry) }}) {
		l.Stale()
	}
}

func (l listener) Heard(message []byte) {
	l.tell(func(h Hearer) error { return h.Hear(message) })
}

func (l listener) Recounted(node string, spectators int) {
	l.tell(func(h Hearer) error {
		h.HearCount(node, spectators)
		return nil
	})
}

func (l listener) tell(news func(Hearer) error) {
	l.PostNews(Task{CanWait: true, Do: func() error {
		if hearer, ok := l.actor.(Hearer); ok {
			return news(hearer)
		}
		return nil
	}})
}

func (l listener) Stale() {
	if l.syncAsked.Swap(true) {
		return
	}
	l.Post(Task{Do: func() error {
		l.syncAsked.Store(false)
		l.replica.ReadAgain()
		return nil
	}})
}
