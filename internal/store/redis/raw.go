package redis

import (
	"context"
	"strings"
	"sync"

	goredis "github.com/redis/go-redis/v9"

	"github.com/parlor/parlor/internal/store"
)

// scanCount is how many keys, of any prefix, one call of SCAN looks at.
const scanCount = 2000

// Raw reaches a store's keys as they are, for a migration or a copy. Its keys lack the prefix and its colon.
type Raw struct{ s *Store }

// Raw gives the store's keys.
func (s *Store) Raw() Raw { return Raw{s} }

// Command is a Redis command whose first argument is its one key.
type Command struct {
	Verb, Key string
	Args      []any
}

// Cmd makes a command.
func Cmd(verb, key string, args ...any) Command { return Command{verb, key, args} }

// Reply is what Redis answered. Reading it as what it is not gives the zero value.
type Reply struct{ r reply }

// Int reads an integer.
func (r Reply) Int() int64 { return r.r.int() }

// Text reads a string.
func (r Reply) Text() string { return r.r.text() }

// Texts reads a list.
func (r Reply) Texts() []string { return r.r.texts() }

// At reads an item of a list.
func (r Reply) At(i int) Reply { return Reply{r.r.at(i)} }

// Do sends commands, which must be safe to repeat, in shared round trips. A key of the wrong type gives the zero Reply.
func (r Raw) Do(commands ...Command) ([]Reply, error) {
	calls := make([]*call, len(commands))
	for i, c := range commands {
		calls[i] = command(c.Verb, r.s.prefix+c.Key).followedBy(c.Args)
	}
	_ = r.s.readAll(calls...) // each call has its own error
	replies := make([]Reply, len(calls))
	for i, c := range calls {
		if c.err != nil && !goredis.HasErrorPrefix(c.err, "WRONGTYPE") {
			return nil, store.Unavailable(c.err)
		}
		replies[i] = Reply{c.reply}
	}
	return replies, nil
}

// Scan gives visit the keys that match a pattern, some at a time, or none. It may give a key twice.
func (r Raw) Scan(pattern string, visit func(keys []string) error) error {
	masters, err := r.masters()
	if err != nil {
		return store.Unavailable(err)
	}
	for _, master := range masters {
		if err := r.scanMaster(master, pattern, visit); err != nil {
			return err
		}
	}
	return nil
}

func (r Raw) masters() (masters []*goredis.Client, err error) {
	client := r.s.readClient()
	cluster, isCluster := client.(*goredis.ClusterClient)
	if !isCluster {
		return []*goredis.Client{client.(*goredis.Client)}, nil
	}
	var mu sync.Mutex
	err = cluster.ForEachMaster(context.Background(), func(_ context.Context, master *goredis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		masters = append(masters, master)
		return nil
	})
	return masters, err
}

func (r Raw) scanMaster(master *goredis.Client, pattern string, visit func(keys []string) error) error {
	for cursor := uint64(0); ; {
		keys, next, err := master.Scan(context.Background(), cursor, r.s.prefix+pattern, scanCount).Result()
		if err != nil {
			return store.Unavailable(err)
		}
		for i, key := range keys {
			keys[i] = strings.TrimPrefix(key, r.s.prefix)
		}
		if err := visit(keys); err != nil || next == 0 {
			return err
		}
		cursor = next
	}
}

// Format gives the stored version of the format, which is empty if there is none.
func (r Raw) Format() (string, error) {
	got, err := r.s.read(command("get", r.s.hub("format")))
	return got.text(), err
}

// SetFormat stores the present version for good. Earlier releases refuse it.
func (r Raw) SetFormat() error { return r.s.doAll(command("set", r.s.hub("format"), store.Format)) }

// MarkGap records a gap in the service of one journal, for the nodes that read it in the next minutes.
func (r Raw) MarkGap(journal string) error {
	viewers := r.s.journalKeys(journal).viewers
	return r.s.doAll(command("hset", viewers, "gap", r.s.Now()), command("pexpire", viewers, presenceLife.Milliseconds()))
}
