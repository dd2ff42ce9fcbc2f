package features

import (
	"context"
	"encoding/json"
	"time"

	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

const (
	// endingKind is the job that is stored while the features are being told of a match. Its key is an ending.
	endingKind = "ending"
	// endingIn leaves the first try to the match's room.
	endingIn      = time.Minute
	endingsAtOnce = 16
)

// ending is what a [Match] has beyond its record. It names nobody.
type ending struct {
	Match      string `json:"match"`
	Room       string `json:"room"`
	Tag        string `json:"tag,omitempty"`
	Tournament string `json:"tournament,omitempty"`
	Public     bool   `json:"public,omitempty"`
	Counted    bool   `json:"counted,omitempty"`
}

// FinishEndings has a job finish what follows a match that has a record, if its node dies part-way. The match's
// room does that sooner, but expires if no node is up for a day. Read gives a match's record, or nothing.
func (l *List) FinishEndings(s store.Store, runner *jobs.Runner, read func(match string) ([]byte, error)) {
	l.store = s
	runner.Handle(endingKind, endingsAtOnce, func(_ context.Context, key string) (next int64, err error) {
		var e ending
		if err := json.Unmarshal([]byte(key), &e); err != nil {
			return 0, err
		}
		data, err := read(e.Match)
		if len(data) == 0 {
			return 0, err
		}
		m := Match{new(record.Record), data, e.Room, e.Tag, e.Tournament, e.Public, e.Counted}
		if err := json.Unmarshal(data, m.Record); err != nil {
			return 0, err
		}
		return 0, l.tell(m)
	})
}

// MatchEnded tells the features of a match's end.
func (l *List) MatchEnded(m Match) error {
	if l.store == nil {
		return l.tell(m)
	}
	key, _ := json.Marshal(ending{m.Match, m.Room, m.Tag, m.Tournament, m.Public, m.Counted}) // of plain data
	if err := l.store.Schedule(store.Job{Kind: endingKind, Key: string(key), At: l.store.Now() + endingIn.Milliseconds()}); err != nil {
		return err
	}
	if err := l.tell(m); err != nil {
		return err
	}
	l.store.Cancel(endingKind, string(key))
	return nil
}
