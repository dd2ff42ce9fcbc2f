package bench

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func play(t *testing.T, driver *Driver, rate float64, duration time.Duration) Report {
	t.Helper()
	report, err := driver.Play(t.Context(), rate, duration)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestEveryMoveIsMadeThroughRematches(t *testing.T) {
	driver := startServer(t, unlimited).gather(t, 2, 3)
	if err := driver.Stagger(t.Context()); err != nil {
		t.Fatal(err)
	}
	report := play(t, driver, 400, 250*time.Millisecond)
	if report.Moves != 100 || report.ErrorCount() != 0 || driver.Connected() != 10 {
		t.Errorf("%d connected, and %+v", driver.Connected(), report)
	}
	if report.Opponent.P50 == 0 || report.LastSpectator.P50 == 0 {
		t.Errorf("not everyone was timed: %+v", report)
	}
}

func TestFlatOutGoesOnUntilInterrupted(t *testing.T) {
	driver := startServer(t, unlimited).gather(t, 2, 0)
	ctx, interrupt := context.WithCancel(t.Context())
	when(t, func() bool { return driver.Report().Moves >= 50 }, interrupt)
	report, err := driver.Play(ctx, FlatOut, time.Minute)
	if !errors.Is(err, context.Canceled) || report.Moves < 50 || report.ErrorCount() != 0 {
		t.Errorf("got %+v, %v", report, err)
	}
}

// Timed from when it was sent, only one move in 500 would be slow, and p99 would miss it.
func TestAStallShowsInP99(t *testing.T) {
	s := startServer(t, unlimited)
	driver := s.gather(t, 1, 1)
	driver.Patience = time.Minute
	s.stall.Lock()
	when(t, func() bool {
		r := driver.allRooms()[0]
		r.mu.Lock()
		defer r.mu.Unlock()
		return len(r.due) > 400
	}, s.stall.Unlock)
	report := play(t, driver, 1000, 500*time.Millisecond)
	if report.Moves != 500 || min(report.Opponent.P99, report.LastSpectator.P99) < 350*time.Millisecond {
		t.Errorf("a stall of 400 ms gave %+v", report)
	}
}

func TestMovesNeverAnsweredAreErrorsAndWaits(t *testing.T) {
	s := startServer(t, unlimited)
	driver := s.gather(t, 2, 1)
	driver.Patience = 100 * time.Millisecond
	s.stall.Lock()
	defer s.stall.Unlock()
	report := play(t, driver, 100, 100*time.Millisecond)
	if report.Moves != 0 || report.Errors[Unanswered] != 10 || report.Opponent.P50 < driver.Patience {
		t.Errorf("got %+v", report)
	}
}

func TestNoMoveIsLostToDroppedConnections(t *testing.T) {
	s := startServer(t, unlimited)
	driver := s.gather(t, 4, 1)
	driver.Patience = time.Minute
	check := func(lost string) {
		report := play(t, driver, 400, 250*time.Millisecond)
		if report.Moves != 100 || report.Errors[Unanswered]+report.Errors[Disconnected] != 0 {
			t.Errorf("with %s lost: %+v", lost, report)
		}
	}
	s.cut(12)
	check("requests")

	s.stall.Lock()
	when(t, func() bool {
		r := driver.allRooms()[0]
		r.mu.Lock()
		defer r.mu.Unlock()
		return len(r.due) > 2
	}, func() {
		s.cut(24)
		s.stall.Unlock()
	})
	check("replies")
}

func giveUpAtOnce(t *testing.T) {
	usual := comeBackWithin
	t.Cleanup(func() { comeBackWithin = usual })
	comeBackWithin = 0
}

func TestOtherRoomsPlayOnWhenOneLosesAConnectionForGood(t *testing.T) {
	giveUpAtOnce(t)
	s := startServer(t, unlimited)
	driver := s.gather(t, 2, 0)
	when(t, func() bool { return driver.Report().Moves > 0 }, func() { s.cut(1) })
	ctx, interrupt := context.WithCancel(t.Context())
	when(t, func() bool { r := driver.Report(); return r.Errors[Unanswered] >= 10 && r.Moves >= 20 }, interrupt)
	report, err := driver.Play(ctx, 200, time.Minute)
	if !errors.Is(err, context.Canceled) || report.Errors[Disconnected] != 1 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestPlayEndsWhenNoRoomIsLeft(t *testing.T) {
	giveUpAtOnce(t)
	s := startServer(t, unlimited)
	driver := s.gather(t, 2, 0)
	when(t, func() bool { return driver.Report().Moves > 0 }, func() { s.cut(4) })
	if _, err := driver.Play(t.Context(), 100, time.Minute); err == nil || !strings.Contains(err.Error(), "every room") {
		t.Errorf("got %v", err)
	}
}

func TestPlayFailsIfTheServerIsStillGoneAtItsEnd(t *testing.T) {
	s := startServer(t, unlimited)
	driver := s.gather(t, 1, 0)
	driver.Patience = 0
	s.front.Close()
	s.cut(2)
	testbed.Eventually(t, "the drops to be noticed", func() bool { return driver.Connected() == 0 })
	if _, err := driver.Play(t.Context(), 100, time.Millisecond); err == nil || !strings.Contains(err.Error(), "not come back") {
		t.Errorf("got %v", err)
	}
}

func TestALimitIsAnsweredWithItsFlag(t *testing.T) {
	for flag, limits := range map[string]hub.Limits{
		"--rate 0":             {Rate: 2},
		"--max-conns-per-ip 0": {Rate: -1, ConnsPerIP: 3},
		"--max-conns,":         {Rate: -1, Conns: 3},
		"--max-spectators":     {Rate: -1, Spectators: 1},
	} {
		t.Run(flag, func(t *testing.T) {
			driver := startServer(t, limits).plan(t, 1, 2)
			err := driver.Gather(t.Context())
			if err == nil {
				_, err = driver.Play(t.Context(), FlatOut, time.Minute)
			}
			if !isLimit(err) || !strings.Contains(err.Error(), flag) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAWrongPathIsExplained(t *testing.T) {
	s := startServer(t, unlimited)
	s.url = strings.TrimSuffix(s.url, "/play")
	if err := s.plan(t, 1, 0).Gather(t.Context()); err == nil || !strings.Contains(err.Error(), "404 Not Found; give the address") {
		t.Errorf("got %v", err)
	}
}
