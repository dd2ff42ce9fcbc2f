package testbed

import (
	"testing"
	"time"
)

func TestOnlyRecentStallsWithinOneSpanAreExcused(t *testing.T) {
	now := time.Now()
	ago := func(from, to time.Duration) stall {
		return stall{now.Add(-from * time.Second), now.Add(-to * time.Second)}
	}
	machine := Stalls{stalls: []stall{ago(900, 800), ago(15, 14), ago(9, 8), ago(7, 5)}}
	for span, want := range map[time.Duration]time.Duration{1: 1, 3: 2, 4: 3, 10: 4} {
		if got := machine.Worst(span * time.Second); got != want*time.Second {
			t.Errorf("of %d s, %v are excused, want %d s", span, got, want)
		}
	}
	if got := new(Stalls).Worst(time.Second); got != 0 {
		t.Errorf("a quiet machine excuses %v", got)
	}
}
