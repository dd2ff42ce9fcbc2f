package migrate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/redis"
)

const (
	pageSize   = 256
	filingsKey = "{archive}:filings"
	// LedgerKey is the hash in which parlor copy notes what it has brought.
	LedgerKey = "{copy}:ledger"
	// OldLedgerField is all that is left of the ledger of an earlier release, whose notes a copy cannot read.
	OldLedgerField = "earlier release"
)

// oldRedis is format 1 in Redis. Its keys, after the prefix and a colon:
//
//	{room:NAME}:journal     a list of entries
//	{room:NAME}:summary     a room's summary
//	{player:ID}:seats, long-seats   the rooms noted for a player
//	{player:ID}:history     the rows of a public history, with the players' names
//	{match:ID}:record       a record
//	{archive}:filings       every filing, by the time of its end
//	{game:ID}:tallies, ranks        the standings, and the same in the leaderboard's order
//	{game:ID}:counted:MATCH a mark that a match is in the standings
//	{document:KEY}:data     a document
//	{index:NAME}:lines      an index
//	{hub}:due:KIND          the jobs of one kind, which expired together
//	{hub}:adopted:KIND, games:NODE  notes about other nodes
//	{hub}:format, {archive}:format  the version; the first expired, and the second came with the first record
type oldRedis struct{ raw redis.Raw }

func (r oldRedis) do(commands ...redis.Command) error {
	_, err := r.raw.Do(commands...)
	return err
}

func onEach(verb string, keys []string, args ...any) []redis.Command {
	commands := make([]redis.Command, len(keys))
	for i, key := range keys {
		commands[i] = redis.Cmd(verb, key, args...)
	}
	return commands
}

// scan gives the keys that have a name between two texts, and those names. It also gives empty pages, while it finds nothing.
func (r oldRedis) scan(before, after string, visit func(keys, names []string) error) error {
	return r.raw.Scan(before+"*"+after, func(found []string) error {
		for more := true; more; more = len(found) > 0 {
			keys := found[:min(len(found), pageSize)]
			found = found[len(keys):]
			names := make([]string, len(keys))
			for i, key := range keys {
				names[i] = key[len(before) : len(key)-len(after)]
			}
			if err := visit(keys, names); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r oldRedis) setFormat() error { return r.raw.SetFormat() }

// isUnused reports whether a key is one that nothing takes the place of.
func isUnused(key string) bool {
	is := func(before, after string) bool {
		return strings.HasPrefix(key, before) && strings.HasSuffix(key, after)
	}
	return is("{player:", "") || is("{room:", "}:summary") || is("{game:", "}:ranks") ||
		is("{index:private:", "") || is("{index:rollcall}", "") || is("{document:rollcall:", "") ||
		is("{hub}:adopted:", "") || is("{hub}:games:", "") || is("{archive}:format", "")
}

func (r oldRedis) dropUnused(visit func(keys int) error) error {
	return r.scan("{", "", func(keys, _ []string) error {
		keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !isUnused(key) })
		if err := r.do(onEach("unlink", keys)...); err != nil {
			return err
		}
		return visit(len(keys))
	})
}

func (r oldRedis) documents(prefix string, visit func(keys []string) error) error {
	return r.scan("{document:"+prefix, "}:data", func(_, names []string) error {
		for i, name := range names {
			names[i] = prefix + name
		}
		return visit(names)
	})
}

func (r oldRedis) jobs(visit func([]store.Job) ([]store.Job, error)) error {
	return r.scan("{hub}:due:", "", func(keys, kinds []string) error {
		if err := r.do(onEach("persist", keys)...); err != nil {
			return err
		}
		for i, key := range keys {
			if err := r.jobsOf(key, kinds[i], visit); err != nil {
				return err
			}
		}
		_, err := visit(nil)
		return err
	})
}

func (r oldRedis) jobsOf(key, kind string, visit func([]store.Job) ([]store.Job, error)) error {
	return r.eachPair("zscan", key, func(names, scores []string) error {
		jobs := make([]store.Job, len(names))
		for i, name := range names {
			at, _ := strconv.ParseFloat(scores[i], 64)
			jobs[i] = store.Job{Kind: kind, Key: name, At: int64(at)}
		}
		outdated, err := visit(jobs)
		if err != nil {
			return err
		}
		var removals []redis.Command
		for _, job := range outdated {
			removals = append(removals, redis.Cmd("zrem", key, job.Key))
		}
		return r.do(removals...)
	})
}

// eachPair goes through a hash with HSCAN, or a sorted set with ZSCAN.
func (r oldRedis) eachPair(verb, key string, visit func(fields, values []string) error) error {
	for cursor := "0"; ; {
		got, err := r.raw.Do(redis.Cmd(verb, key, cursor, "count", pageSize))
		if err != nil {
			return err
		}
		var fields, values []string
		for pair := range slices.Chunk(got[0].At(1).Texts(), 2) {
			fields, values = append(fields, pair[0]), append(values, pair[1])
		}
		cursor = got[0].At(0).Text()
		if err := visit(fields, values); err != nil || cursor == "0" || cursor == "" {
			return err
		}
	}
}

func (r oldRedis) countMatches() (int, error) {
	got, err := r.raw.Do(redis.Cmd("zcard", filingsKey))
	if err != nil {
		return 0, err
	}
	return int(got[0].Int()), nil
}

func (r oldRedis) matches(visit func([]oldMatch) error) error {
	for {
		got, err := r.raw.Do(redis.Cmd("zrange", filingsKey, 0, pageSize-1))
		if err != nil {
			return err
		}
		var filings []filing
		var moved []any
		for _, text := range got[0].Texts() {
			filings, moved = append(filings, parseFiling(text)), append(moved, text)
		}
		if len(filings) == 0 {
			break
		}
		if err := r.takeRecords(filings, visit); err != nil {
			return err
		}
		if err := r.do(redis.Cmd("zrem", filingsKey, moved...)); err != nil {
			return err
		}
	}
	return r.scan("{match:", "}:record", func(_, ids []string) error { // whose filings another shard lost
		filings := make([]filing, len(ids))
		for i, id := range ids {
			filings[i].Match = id
		}
		return r.takeRecords(filings, visit)
	})
}

func (r oldRedis) takeRecords(filings []filing, visit func([]oldMatch) error) error {
	var keys []string
	var matches []oldMatch
	for _, f := range filings {
		// A match has two filings, side by side, while an erasure is under way.
		if len(matches) == 0 || matches[len(matches)-1].Match != f.Match {
			keys, matches = append(keys, "{match:"+f.Match+"}:record"), append(matches, oldMatch{filing: f})
		}
	}
	records, err := r.raw.Do(onEach("get", keys)...)
	if err != nil {
		return err
	}
	for i, data := range records {
		matches[i].record = []byte(data.Text())
	}
	if err := visit(matches); err != nil {
		return err
	}
	return r.do(onEach("unlink", keys)...)
}

func (r oldRedis) standings(visit func([]oldStanding) error) error {
	return r.scan("{game:", "}:tallies", func(keys, games []string) error {
		for i, key := range keys {
			err := r.eachPair("hscan", key, func(players, texts []string) error {
				standings, removals := make([]oldStanding, len(texts)), make([]redis.Command, len(texts))
				for n, text := range texts {
					standings[n], removals[n] = oldStanding{games[i], text}, redis.Cmd("hdel", key, players[n])
				}
				if err := visit(standings); err != nil {
					return err
				}
				return r.do(removals...)
			})
			if err != nil {
				return err
			}
		}
		return visit(nil)
	})
}

// countedMatches reads the marks. A filing does not prove that its match was counted, since that was another call.
func (r oldRedis) countedMatches(visit func(ids []string) error) error {
	return r.scan("{game:", "", func(keys, _ []string) error {
		var marks, ids []string
		for _, key := range keys {
			if _, id, isMark := strings.Cut(key, "}:counted:"); isMark {
				marks, ids = append(marks, key), append(ids, id)
			}
		}
		if err := visit(ids); err != nil {
			return err
		}
		return r.do(onEach("unlink", marks)...)
	})
}

func (r oldRedis) journals(visit func([]*oldJournal) error) error {
	return r.scan("{room:", "}:journal", func(keys, names []string) error {
		if err := r.dropJunkBars(keys); err != nil {
			return err
		}
		got, err := r.raw.Do(slices.Concat(onEach("lrange", keys, 0, -1), onEach("pttl", keys))...)
		if err != nil {
			return err
		}
		journals := make([]*oldJournal, len(keys))
		for i, name := range names {
			journals[i] = &oldJournal{name: name, entries: parseEntries(got[i].Texts())}
		}
		if err := visit(journals); err != nil {
			return err
		}
		var changes []redis.Command
		for i, j := range journals {
			head := redis.Cmd("set", "{room:"+j.name+"}:head", "- "+string(j.head))
			if life := got[len(keys)+i].Int(); life > 0 {
				head.Args = append(head.Args, "px", life)
			}
			if j.drop {
				changes = append(changes, redis.Cmd("unlink", keys[i]))
			} else if j.head != nil {
				changes = append(changes, head)
			}
		}
		return r.do(changes...)
	})
}

// dropJunkBars reads only a few first entries at a time, since any of them may be huge.
func (r oldRedis) dropJunkBars(journals []string) error {
	for keys := range slices.Chunk(journals, 4) {
		got, err := r.raw.Do(onEach("lrange", keys, 0, 0)...)
		if err != nil {
			return err
		}
		for i, key := range keys {
			lean, changed := withoutJunkBars(strings.Join(got[i].Texts(), ""))
			if !changed {
				continue
			}
			if err := r.do(redis.Cmd("lset", key, 0, lean)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r oldRedis) finish(func(keys int) error) error {
	got, err := r.raw.Do(redis.Cmd("exists", LedgerKey))
	if err != nil {
		return err
	}
	// Without this key, the first heartbeat ends a gap in every room's service, however short the stop was.
	changes := []redis.Command{redis.Cmd("del", "{hub}:service")}
	if got[0].Int() == 1 {
		changes = append(changes, redis.Cmd("unlink", LedgerKey), redis.Cmd("hset", LedgerKey, OldLedgerField, 1))
	}
	return r.do(changes...)
}
