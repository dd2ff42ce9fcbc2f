//go:build integration

package integration

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/testbed"
)

var (
	arenaLength = flag.Duration("arena", time.Minute, "how long BenchmarkArena goes on ending matches")
	arenaMatch  = flag.Duration("arena-match", 10*time.Second, "how long a match in BenchmarkArena lasts on average")
)

// BenchmarkArena plays an arena on two nodes, in which everyone comes at once to each match and one resigns it.
func BenchmarkArena(b *testing.B) {
	for _, count := range []int{32, 1024} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var run *arenaRun
			for b.Loop() {
				nodes := startNodes(b, 2, testbed.StartRedis(b, "--appendfsync", "no").URL())
				run = playArena(b, organize(b, sites(nodes), count, testbed.Fields{"format": "arena", "minutes": 360, "wait": 600, "clock": 600}))
				nodes[0].Kill()
				nodes[1].Kill()
			}
			run.report(b, count)
		})
	}
}

// arenaRun is what the players of an arena measure.
type arenaRun struct {
	began time.Time
	// ends has the time at which each room's resignation is to be sent.
	ends sync.Map

	mu sync.Mutex
	// waits are from a resignation until one of its players is told their next room.
	waits []time.Duration
	// messages and bytes count what the followers were sent in each third of the run.
	messages, bytes [3]int
}

func playArena(b *testing.B, c *contest) *arenaRun {
	ctx, cancel := context.WithTimeout(b.Context(), *arenaLength+3*testbed.Patience)
	defer cancel()
	playing, ctx := errgroup.WithContext(ctx)
	for _, player := range c.players {
		player.Gets("tournament", "entered", fmt.Sprint(len(c.players)))
	}
	run := &arenaRun{began: time.Now()}
	c.host.Send("begin", c.at).WantOK()
	for _, player := range c.players {
		playing.Go(func() error { return run.follow(ctx, player.Conn, playing) })
	}
	testbed.Must(b, playing.Wait())
	return run
}

// follow sends a player to each of their rooms, until they are in a match that will outlast the run.
func (r *arenaRun) follow(ctx context.Context, player *testbed.Conn, playing *errgroup.Group) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for last := ""; ; {
		news, err := player.Take(ctx, func(m testbed.Message) bool { return m.Type == "tournament" })
		if errors.Is(err, context.Canceled) {
			return nil
		} else if err != nil {
			return fmt.Errorf("waiting for the room after %q: %w", last, err)
		}
		r.noteMessage(len(news.Raw))
		if room := news.Get("room").Str; room != "" && room != last {
			r.notePairing(last)
			last = room
			playing.Go(func() error { return r.play(ctx, player, room, stop) })
		}
	}
}

// play has seat 0 resign after a while, or calls stop when the run is over if that comes first.
func (r *arenaRun) play(ctx context.Context, player *testbed.Conn, room string, stop func()) error {
	err := askOK(ctx, player, "join", testbed.Fields{"room": room})
	if err == nil {
		err = askOK(ctx, player, "ready", nil)
	}
	if err != nil {
		return err
	}
	state, err := player.StateWhere(ctx, func(s testbed.State) bool { return s.Get("room").Str == room && !s.Waiting() })
	if err != nil {
		return fmt.Errorf("waiting for the match in %s: %w", room, err)
	}
	// Whichever of the two players comes first draws the match's end.
	drawn, _ := r.ends.LoadOrStore(room, time.Now().Add(*arenaMatch/2+rand.N(*arenaMatch)))
	ends, over := drawn.(time.Time), r.began.Add(*arenaLength)
	switch {
	case ends.After(over):
		outlast(time.Until(over))
		stop()
	case state.You.Seat == 0:
		outlast(time.Until(ends))
		return askOK(context.WithoutCancel(ctx), player, "resign", nil)
	}
	return nil
}

// askOK sends a request, and takes any refusal for an error.
func askOK(ctx context.Context, player *testbed.Conn, kind string, fields testbed.Fields) error {
	reply, err := player.Request(ctx, kind, fields)
	if err == nil && reply.Type == "error" {
		err = fmt.Errorf("%s: %s", kind, reply.Raw)
	}
	return err
}

func (r *arenaRun) noteMessage(size int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if third := 3 * time.Since(r.began) / *arenaLength; third < 3 {
		r.messages[third]++
		r.bytes[third] += size
	}
}

func (r *arenaRun) notePairing(lastRoom string) {
	if ended, played := r.ends.Load(lastRoom); played {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.waits = append(r.waits, time.Since(ended.(time.Time)))
	}
}

func (r *arenaRun) report(b *testing.B, players int) {
	if len(r.waits) == 0 {
		b.Fatal("no match ended; give -arena more time than -arena-match")
	}
	slices.Sort(r.waits)
	for unit, percent := range map[string]int{"ms-median": 50, "ms-p99": 99, "ms-worst": 100} {
		b.ReportMetric(float64(r.waits[(len(r.waits)-1)*percent/100].Milliseconds()), unit)
	}
	b.ReportMetric(float64(len(r.waits)/2), "matches")
	for third, when := range map[int]string{0: "early", 2: "late"} {
		b.ReportMetric(float64(r.bytes[third]/max(1, r.messages[third])), "B/message-"+when)
		b.ReportMetric(float64(r.bytes[third]/players)/(*arenaLength/3).Seconds(), "B/s-"+when)
	}
}
