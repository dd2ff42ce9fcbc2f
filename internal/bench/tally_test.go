package bench

import (
	"testing"
	"time"
)

func wantAbout(t *testing.T, what string, got, want time.Duration) {
	t.Helper()
	if (got - want).Abs() > want/100 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestQuantilesAreWithinOnePerCent(t *testing.T) {
	for _, unit := range []time.Duration{time.Microsecond, time.Millisecond, time.Second} {
		var h histogram
		for wait := unit; wait <= 1000*unit; wait += unit {
			h.add(wait)
		}
		waits := h.waits()
		wantAbout(t, "p50", waits.P50, 500*unit)
		wantAbout(t, "p99", waits.P99, 990*unit)
		wantAbout(t, "max", waits.Max, 1000*unit)
	}
}

func TestHistogramTakesAnyWait(t *testing.T) {
	var h histogram
	if waits := h.waits(); waits != (Waits{}) {
		t.Errorf("no waits give %v", waits)
	}
	h.add(-time.Second)
	h.add(1000 * time.Hour)
	if waits := h.waits(); waits.P50 > time.Microsecond || waits.Max < time.Hour {
		t.Errorf("got %v", waits)
	}
}

func TestAMoveIsTimedToItsLastSpectator(t *testing.T) {
	var waits histogram
	start, two := time.Now(), audience{size: 2}
	two.expect(5, start)
	two.expect(6, start.Add(time.Second))

	two.saw(5, 6, start.Add(2*time.Second), &waits)
	two.saw(6, 7, start.Add(3*time.Second), &waits)
	two.saw(4, 5, start.Add(4*time.Second), &waits) // the other, from before either move
	if two.caughtUp() || waits.waits() != (Waits{}) {
		t.Fatal("a move counted before the second spectator saw it")
	}
	two.saw(5, 7, start.Add(9*time.Second), &waits) // both moves in one state
	wantAbout(t, "the first move's wait", waits.waits().Max, 9*time.Second)
	wantAbout(t, "the second move's wait", waits.waits().P50, 8*time.Second)
	if !two.caughtUp() {
		t.Error("a move is still awaited")
	}
}
