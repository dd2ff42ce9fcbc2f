// Package olddata writes format 1 for tests, in sizes and states that no fixture has.
package olddata

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/store"
)

const batchSize = 1000

// Data is what a store holds. A player's name is their id in capitals.
type Data struct {
	Matches   []Match
	Documents map[string]string
	Lines     []store.Line
	Journals  map[string][]store.Entry
	Jobs      []store.Job
}

// Match is a finished match of Game, which took a second.
type Match struct {
	Ended         int64
	Winner, Loser string
	// A quick match is public, and counts in the standings.
	Quick, Rated bool
}

// Game is that of every match. No server has it.
const Game = "old"

// Many gives quick matches, ten seconds apart until now, of which each player has about twenty.
func Many(n int) (d Data) {
	player := func(i int) string { return "old" + strconv.Itoa(i%max(2, n/10)) }
	first := time.Now().Add(-time.Duration(n) * 10 * time.Second).UnixMilli()
	for i := range n {
		d.Matches = append(d.Matches, Match{Ended: first + int64(i)*10_000, Winner: player(i), Loser: player(i + 1), Quick: true})
	}
	return d
}

// ID is the match's.
func (m Match) ID() string {
	return fmt.Sprintf("%s%.8x", strconv.FormatInt(m.Ended/1000-1, 36), sha256.Sum256(fmt.Append(nil, m)))
}

func (m Match) position() string { return store.Stamp(m.Ended) + m.ID() }

func (m Match) summary() string {
	return fmt.Sprintf(`{"match":%q,"game":%q,"options":{},"ended":%d,"seats":[{"id":%q,"name":%q},{"id":%q,"name":%q}],"results":["won","lost"],"reason":"played"}`,
		m.ID(), Game, m.Ended, m.Winner, strings.ToUpper(m.Winner), m.Loser, strings.ToUpper(m.Loser))
}

func (m Match) record() string {
	seed := sha256.Sum256([]byte(m.ID()))
	moves := strings.Repeat(`,{"seat":0,"move":"roll"},{"seat":1,"move":"roll"}`, 5)[1:]
	return fmt.Sprintf(`{"format":1,"rules":1,"rated":%t,"commit":"%x","seed":"%x","salts":["",""],"moves":[%s],"view":{"scores":[19,14]},%s`,
		m.Rated, sha256.Sum256(seed[:]), seed, moves, m.summary()[1:])
}

func (m Match) listed() []string {
	if m.Quick {
		return []string{m.Winner, m.Loser}
	}
	return nil
}

func (m Match) filing() string {
	var counted []standing
	for _, player := range m.listed() {
		counted = append(counted, standing{ID: player})
	}
	return encode(map[string]any{"match": m.ID(), "game": Game, "ended": m.Ended, "listed": m.listed(), "counted": counted})
}

type standing struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Won    int    `json:"won"`
	Lost   int    `json:"lost"`
	Played int64  `json:"played"`
}

func (d Data) standings() map[string]standing {
	all := map[string]standing{}
	for _, m := range d.Matches {
		for seat, player := range m.listed() {
			s := all[player]
			all[player] = standing{player, strings.ToUpper(player), s.Won + 1 - seat, s.Lost + seat, max(s.Played, m.Ended)}
		}
	}
	return all
}

func encode(value any) string {
	text, _ := json.Marshal(value) // of plain data
	return string(text)
}

type quiet struct{ pebble.Logger }

func (quiet) Infof(string, ...any) {}

// WriteDirectory adds the data to a data directory, which it makes if need be.
func (d Data) WriteDirectory(dir string) error {
	db, err := pebble.Open(filepath.Join(dir, "pebble"), &pebble.Options{FormatMajorVersion: pebble.FormatVirtualSSTables, Logger: quiet{pebble.DefaultLogger}})
	if err != nil {
		return err
	}
	set := func(value string, key ...string) {
		err = errors.Join(err, db.Set([]byte(strings.Join(key, "/")), []byte(value), pebble.NoSync))
	}
	for _, m := range d.Matches {
		set(m.record(), "m", m.ID())
		set(m.filing(), "t", m.position())
		for _, player := range m.listed() {
			set(m.position()+" "+m.summary(), "h", player, m.position())
		}
	}
	for player, s := range d.standings() {
		set(encode(s), "p", Game, player)
	}
	for key, data := range d.Documents {
		set(store.Stamp(0)+" "+data, "o", key)
	}
	for _, line := range d.Lines {
		set("", "i", line.Index, line.Text)
	}
	for name, entries := range d.Journals {
		for i, entry := range entries {
			set(string(entry.AppendTo(nil)), "j", name, string(binary.BigEndian.AppendUint32(nil, uint32(i))))
		}
	}
	for _, job := range d.Jobs {
		set(store.Stamp(job.At), "d", job.Kind, job.Key)
	}
	return errors.Join(err, db.Flush(), db.Close(), os.WriteFile(filepath.Join(dir, "FORMAT"), []byte("1\n"), 0o600))
}

// WriteRedis adds the data under the prefix parlor. It stores no version, as if that had expired.
func (d Data) WriteRedis(client redis.UniversalClient) (err error) {
	ctx, pipe := context.Background(), client.Pipeline()
	flush := func() {
		_, failure := pipe.Exec(ctx)
		err = errors.Join(err, failure)
	}
	do := func(verb, key string, args ...any) {
		pipe.Do(ctx, append([]any{verb, "parlor:" + key}, args...)...)
		if pipe.Len() == batchSize {
			flush()
		}
	}
	for _, m := range d.Matches {
		do("set", "{match:"+m.ID()+"}:record", m.record())
		do("zadd", "{archive}:filings", m.Ended, m.filing())
		for _, player := range m.listed() {
			do("zadd", "{player:"+player+"}:history", 0, m.position()+" "+m.summary())
		}
		if life := time.Until(time.UnixMilli(m.Ended).Add(48 * time.Hour)); m.Quick && life > time.Second {
			do("set", "{game:"+Game+"}:counted:"+m.ID(), 1, "px", life.Milliseconds())
		}
	}
	for player, s := range d.standings() {
		do("hset", "{game:"+Game+"}:tallies", player, encode(s))
	}
	for key, data := range d.Documents {
		do("set", "{document:"+key+"}:data", data)
	}
	for _, line := range d.Lines {
		do("zadd", "{index:"+line.Index+"}:lines", 0, line.Text)
	}
	for name, entries := range d.Journals {
		for _, entry := range entries {
			do("rpush", "{room:"+name+"}:journal", entry.AppendTo(nil))
		}
		do("pexpireat", "{room:"+name+"}:journal", entries[len(entries)-1].At+(24*time.Hour).Milliseconds())
	}
	for _, job := range d.Jobs {
		do("zadd", "{hub}:due:"+job.Kind, job.At, job.Key)
		do("expire", "{hub}:due:"+job.Kind, int((24 * time.Hour).Seconds()))
	}
	flush()
	return err
}
