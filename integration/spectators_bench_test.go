//go:build integration

package integration

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/testbed"
)

// BenchmarkSpectatorsArrive has connected spectators all ask to watch at once, while the players move.
func BenchmarkSpectatorsArrive(b *testing.B) {
	for _, count := range []int{500, 5000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var allIn, slowest time.Duration
			for b.Loop() {
				relay := testbed.StartRelay(b, testbed.StartRedis(b, "--appendfsync", "no").Addr)
				relay.Delay(20 * time.Millisecond)
				node := testbed.StartNode(b, "--redis", "redis://"+relay.Addr)
				tb, stand := startTable(b, node.Site, node.Site, time.Minute), fillStand(b, node.Site, count)

				began, took := time.Now(), make(chan time.Duration, 1)
				go func() { stand.watch(tb.room); took <- time.Since(began) }()
				for moving := true; moving; moving = len(took) == 0 && len(tb.rolls) < rollsInAMatch {
					sent := time.Now()
					tb.play(1)
					slowest = max(slowest, time.Since(sent))
					outlast(time.Duration(count) * 20 * time.Microsecond) // so that one match spans the arrivals
				}
				allIn = max(allIn, <-took)
				node.Kill()
			}
			b.ReportMetric(float64(allIn.Milliseconds()), "ms-until-all-in")
			b.ReportMetric(float64(slowest.Milliseconds()), "ms-slowest-move")
		})
	}
}

// BenchmarkSpectatorsChat makes 30 moves, three a second, before 5,000 spectators who say 30 lines a second.
func BenchmarkSpectatorsChat(b *testing.B) {
	const count, matches = 5000, 3
	least := matches * rollsInAMatch
	for b.Loop() {
		node := testbed.StartNode(b)
		tb, stand := startTable(b, node.Site, node.Site, time.Minute), fillStand(b, node.Site, count)
		stand.watch(tb.room)
		chatting, hush := context.WithCancel(b.Context())
		go stand.chat(chatting, time.Second/30)

		var seqs []int
		for range matches {
			for roll := range rollsInAMatch {
				mover := []*testbed.Client{tb.ada, tb.lin}[roll%2]
				mover.Move(mover.Await("their turn", testbed.State.MyTurn).You.N, "roll").WantOK()
				seqs = append(seqs, mover.State().Seq)
				outlast(time.Second / 3)
			}
			testbed.StartMatch(tb.ada, tb.lin)
		}
		hush()
		node.Kill()
		stand.reading.Wait()
		for _, seen := range stand.seen {
			least = min(least, len(slices.DeleteFunc(slices.Clone(seqs), func(seq int) bool { return !slices.Contains(seen, seq) })))
		}
		b.ReportMetric(float64(stand.lines.Load())/count, "lines-heard")
	}
	b.ReportMetric(float64(least), "fewest-of-30-states")
}

// stand is a crowd of spectators who keep little, so that the driver leaves the cores to the server.
type stand struct {
	b       *testing.B
	sockets []*websocket.Conn
	seen    [][]int // each one's seqs, to be read once reading is over

	reading sync.WaitGroup
	replies atomic.Int64
	lines   atomic.Int64
}

// fillStand returns once all have been welcomed.
func fillStand(b *testing.B, site testbed.Site, count int) *stand {
	s := &stand{b: b, sockets: make([]*websocket.Conn, count), seen: make([][]int, count)}
	var dials errgroup.Group
	dials.SetLimit(64)
	for i := range count {
		dials.Go(func() (err error) {
			if s.sockets[i], err = site.Open(b.Context()); err == nil {
				s.reading.Go(func() { s.read(i) })
				s.send(i, `{"type":"hello","name":"Sam"}`)
			}
			return err
		})
	}
	testbed.Must(b, dials.Wait())
	testbed.Eventually(b, "every welcome", func() bool { return s.replies.Load() == int64(count) })
	return s
}

func (s *stand) read(i int) {
	defer s.sockets[i].CloseNow()
	for {
		_, data, err := s.sockets[i].Read(context.Background())
		if err != nil {
			return
		}
		switch gjson.GetBytes(data, "type").Str {
		case "welcome", "ok":
			s.replies.Add(1)
		case "chat":
			s.lines.Add(1)
		case "state":
			s.seen[i] = append(s.seen[i], int(gjson.GetBytes(data, "seq").Int()))
		case "error":
			s.b.Errorf("a spectator got %s", data)
		}
	}
}

func (s *stand) send(i int, message string) {
	_ = s.sockets[i].Write(context.Background(), websocket.MessageText, []byte(message)) // its reply will be missed
}

// watch returns once all are in. It suits any goroutine.
func (s *stand) watch(room string) {
	for i := range s.sockets {
		s.send(i, `{"type":"watch","id":"1","room":"`+room+`"}`)
	}
	for began := time.Now(); s.replies.Load() < int64(2*len(s.sockets)); time.Sleep(time.Millisecond) {
		if time.Since(began) > time.Minute {
			s.b.Error("some spectators never got in")
			return
		}
	}
}

func (s *stand) chat(ctx context.Context, every time.Duration) {
	tick := time.Tick(every)
	for i := 0; ctx.Err() == nil; i++ {
		s.send(i%len(s.sockets), `{"type":"chat","text":"What a roll!"}`)
		<-tick
	}
}
