package testbed

import (
	"testing"
	"time"
)

func TestOnlyRecentStallsWithinOneSpanAreExcused(t *testing.T) {
	const s = time.Second
	now := time.Now()
	ago := func(from, to time.Duration) stall {
		return stall{now.Add(-from), now.Add(-to)}
	}
	machine := Stalls{stalls: []stall{ago(900*s, 800*s), ago(15*s, 14*s), ago(9*s, 8*s), ago(7*s, 5*s)}}
	for span, want := range map[time.Duration]time.Duration{s: s, 3 * s: 2 * s, 4 * s: 3 * s, 10 * s: 4 * s} {
		if got := machine.Worst(span); got != want {
			t.Errorf("of %v, %v are excused, want %v", span, got, want)
		}
	}
	if got := new(Stalls).Worst(time.Second); got != 0 {
		t.Errorf("a quiet machine excuses %v", got)
	}
}
