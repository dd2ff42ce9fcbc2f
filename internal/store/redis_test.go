//go:build integration

package store_test

import (
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/redis"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func init() {
	kinds["redis"] = func(t testing.TB) opener { return at(testbed.StartRedis(t).URL()) }
	kinds["cluster"] = func(t testing.TB) opener { return at(testbed.StartCluster(t).URL()) }
}

func at(url string) opener {
	return func(cfg store.Config) (store.Store, error) { return redis.Open(url, "parlor", nil, cfg) }
}

func onRedis(t *testing.T) (*subject, *testbed.Redis) {
	t.Parallel()
	server := testbed.StartRedis(t)
	return newSubject(t, at(server.URL())), server
}

func TestNodesHearAndListEachOther(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"redis", "cluster"} {
		open := kinds[kind](t)
		first, second := newSubject(t, open), newSubject(t, open)
		own, heard := listen(first, "news"), listen(second, "news")
		for _, message := range []string{"two words", "", "\xff\n"} {
			testbed.Must(t, first.Publish("news", []byte(message))())
			testbed.Eventually(t, "the message", func() bool { return len(heard) > 0 })
			storetest.Same(t, "what the nodes hear", []string{<-own, <-heard}, []string{message, message})
		}
		nodes := storetest.Got(first.Nodes())
		storetest.Same(t, "the other node's list", storetest.Got(second.Nodes()), []store.Node{nodes[1], nodes[0]})
		second.reopen()
		storetest.Same(t, "whether a node that has closed is listed", storetest.Got(first.Nodes())[1].ID == nodes[1].ID, false)
	}
}

func TestEveryOutageOfRedisIsUnavailableAndThenAGap(t *testing.T) {
	for name, outage := range map[string]func(*testbed.Redis) (end func()){
		"killed": func(r *testbed.Redis) func() { r.Kill(); return r.Restart },
		"frozen": func(r *testbed.Redis) func() { r.Freeze(); return r.Thaw },
	} {
		t.Run(name, func(t *testing.T) {
			s, server := onRedis(t)
			j := s.attach("K7QW2M")
			end := outage(server)
			wantOutage(t, s, j)
			for _, err := range []error{storetest.ErrorOf(s.Nodes()), storetest.ErrorOf(s.Census()), storetest.ErrorOf(s.Waiting()), s.Publish("news", nil)()} {
				storetest.Same(t, fmt.Sprint("whether ", err, " is an outage"), errors.Is(err, store.ErrUnavailable), true)
			}
			var missed atomic.Bool
			s.Subscribe("news", func([]byte) { missed.Store(true) })
			end()
			testbed.Eventually(t, "word of the gap", missed.Load)
		})
	}
}

func TestAFullRedisIsUnavailableButCanBePruned(t *testing.T) {
	s, server := onRedis(t)
	testbed.Must(t, errors.Join(s.Write(put("a:", "", "one")), s.Write(store.Batch{Add: lines("x", "a")})))
	server.Do("CONFIG", "SET", "maxmemory", "1")
	storetest.Same(t, "whether a write meets an outage", errors.Is(s.Write(put("b:", "", "two")), store.ErrUnavailable), true)
	testbed.Must(t, s.Write(store.Batch{Documents: put("a:", "one", "").Documents, Remove: lines("x", "a")}))
	storetest.Reads(t, "what is left", []any{storetest.Got(s.Get("a:")), storetest.Got(s.Lines("x", store.Range{}))}, "[[[]] []]")
}

func TestJobsOutlastJournalsAndLinesOnRedis(t *testing.T) {
	s, server := onRedis(t)
	const day = 24 * time.Hour
	for name, life := range map[string]time.Duration{"SHORT": day, "LONG": 100 * day} {
		j, first, second := s.attach(name), change(0, entry(1)), change(entry(1).ID, entry(2))
		first.Head, second.Life = []byte(name), life
		storetest.Got(j.Append(first))
		storetest.Got(j.Append(second))
	}
	testbed.Must(t, s.Write(store.Batch{Add: []store.Line{
		{Index: "x", Text: "long", Life: 100 * day}, {Index: "x", Text: "short", Life: day}, {Index: "y", Text: "short", Life: day},
	}}))
	s.schedule("job", s.Now()+time.Hour.Milliseconds())
	server.RestartLater(60 * day)
	s.reopen()

	storetest.Reads(t, "what is due", keys(s.claim(9, time.Hour)), "[job]")
	heads := s.Heads("SHORT", "LONG")
	storetest.Reads(t, "the heads", []string{string(heads[0].Data), string(heads[1].Data)}, "[ LONG]")
	testbed.Must(t, s.Write(store.Batch{Add: []store.Line{{Index: "x", Text: "new", Life: day}}}))
	storetest.Reads(t, "the indexes", [][]string{storetest.Got(s.Lines("x", store.Range{})), storetest.Got(s.Lines("y", store.Range{}))}, "[[long new] []]")
}

func TestAJournalOfTheWrongTypeIsDamageAndNoOutage(t *testing.T) {
	s, server := onRedis(t)
	server.Do("SET", "parlor:{room:K7QW2M}:journal", "text")
	_, err := s.Attach("K7QW2M", deaf{}).Sync(0, store.Viewers{})
	storetest.Reads(t, "whether it is damage, and an outage", []bool{errors.Is(err, store.ErrDamaged), errors.Is(err, store.ErrUnavailable)}, "[true false]")
	s.wantHead("", false, 0)
}
