package redis

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/store"
)

type journal struct {
	// Set once.
	s        *Store
	name     string
	keys     journalKeys
	listener store.Listener
	sweep    int

	// others has the other attached nodes, as of the last sync.
	others atomic.Pointer[[]string]

	// Owned by the caller.
	gaps      int   // of this node's, how many the journal's owner knows of
	appending *call // how every append with this life begins
	life      time.Duration
}

// journalKeys are in one slot.
type journalKeys struct{ entries, viewers, head string }

func (s *Store) journalKeys(name string) journalKeys {
	return journalKeys{s.key("room", name, "journal"), s.key("room", name, "viewers"), s.key("room", name, "head")}
}

// Attach implements [store.Journals].
func (s *Store) Attach(name string, listener store.Listener) store.Journal {
	j := &journal{s: s, name: name, keys: s.journalKeys(name), listener: listener, sweep: rand.IntN(sweepBeats)}
	j.gaps, _ = s.service()
	s.attached.Store(name, j)
	return j
}

func parseEntries(list reply) (entries []store.Entry, err error) {
	texts := list.texts()
	entries = slices.Grow(entries, len(texts))
	for _, text := range texts {
		entry, err := store.ParseEntry(text)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func asDamage(err error) error {
	if err != nil && goredis.HasErrorPrefix(err, "WRONGTYPE") {
		return fmt.Errorf("%w: %s", store.ErrDamaged, err.Error()) // and so no outage
	}
	return err
}

func (j *journal) Sync(last uint64, viewers store.Viewers) (store.Status, error) {
	here, _ := json.Marshal(viewers)
	for dead := []any(nil); ; {
		gaps, serving := j.s.service()
		got, err := j.s.do(syncScript.with(2, append([]any{
			j.keys.entries, j.keys.viewers, store.AppendID(nil, last), here, gaps != j.gaps,
			presenceLife.Milliseconds(), j.s.channels, j.s.node, j.name,
		}, dead...)...))
		if err != nil {
			if isKeyFault(err) {
				j.gaps = -1 // this room alone is unserved, and the next sync says so
			}
			return store.Status{}, asDamage(err)
		}
		j.gaps = gaps
		status := store.Status{Now: got.at(0).int(), Same: got.at(2).value == nil, Gap: j.s.health.since.Load()}
		status.Served = status.Now
		status.AnyGap, status.Lag = j.s.everywhere()
		// The call itself may have stood still.
		if gapsSince, stillServing := j.s.service(); !serving || !stillServing || gapsSince != gaps {
			status.Served -= time.Since(j.s.servedUntil()).Milliseconds()
		}
		dead = j.readViewers(got.at(1), &status)
		if len(dead) > 0 {
			continue
		}
		if status.Settle, err = j.s.connState(j.keys.entries); err == nil {
			status.Entries, err = parseEntries(got.at(2))
		}
		return status, err
	}
}

// readViewers fills in what the hash of viewers says, and gives the dead nodes in it.
func (j *journal) readViewers(hash reply, status *store.Status) (dead []any) {
	var others []string
	for node, value := range hash.pairs {
		switch node {
		case "gap":
			gap, _ := strconv.ParseInt(value, 10, 64)
			status.Gap = max(status.Gap, gap)
		case j.s.node:
		default:
			served, isDead := j.s.lastServed(node)
			if isDead {
				dead = append(dead, node)
			}
			var there store.Viewers
			_ = json.Unmarshal([]byte(value), &there) // what cannot be read is nobody
			if status.Viewers == nil {
				status.Viewers = map[string]store.Viewers{}
			}
			others, status.Viewers[node] = append(others, node), there
			if len(there.Online) > 0 {
				status.Served = min(status.Served, status.Now-time.Since(served).Milliseconds())
			}
		}
	}
	j.others.Store(&others)
	return dead
}

func (j *journal) sharedWithAnyBut(live map[string]time.Time) bool {
	others := j.others.Load()
	return others != nil && slices.ContainsFunc(*others, func(node string) bool { _, ok := live[node]; return !ok })
}

func (j *journal) Append(change store.Change) (int64, error) {
	if settle, _ := j.s.connState(j.keys.entries); settle > 0 && change.Entries[0].At == 0 {
		return 0, store.ErrBehind
	}
	newLife := change.Life != j.life
	if newLife {
		j.life = 0 // until Redis is known to have the new life
		j.appending = appendScript.with(3, j.keys.entries, j.keys.viewers, j.keys.head, change.Life.Milliseconds(), j.s.channels, j.s.node, j.name)
	}
	args := append(make([]any, 0, 5), store.AppendID(make([]byte, 0, 16), change.After), change.Cut, newLife, change.Head)
	for _, e := range change.Entries {
		args = append(args, e.AppendTo(make([]byte, 0, 48+len(e.Data))))
	}
	got, err := j.s.do(j.appending.followedBy(args))
	if err != nil {
		return 0, asDamage(err)
	}
	if got.int() == 0 {
		return 0, store.ErrBehind
	}
	j.life = change.Life
	return got.int(), nil
}

func (j *journal) Say(message []byte) (wait func()) {
	return j.s.send(j.telling(false, "c "+j.name+" "+string(message))).done.Wait
}

func (j *journal) Recount(viewers store.Viewers) {
	here, _ := json.Marshal(viewers)
	j.s.send(recountScript.with(1, j.keys.viewers, j.s.channels, j.s.node, j.name, here, viewers.Spectators))
}

// Close gives up if Redis is down. The node then stays in the room's hash
// until that expires, or the node attaches again or dies.
func (j *journal) Close() {
	j.s.attached.CompareAndDelete(j.name, j)
	_ = j.s.doAll(j.telling(true, "s "+j.name))
}

func (j *journal) telling(leaving bool, message string) *call {
	return tellScript.with(1, j.keys.viewers, leaving, j.s.channels, j.s.node, message)
}
