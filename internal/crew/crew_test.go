package crew

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// These run in bubbles, which fail if a goroutine is left at the end.

func TestNoWorkWaitsForOtherWorkAndOnlySoManyGoroutinesStay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Crew
		defer c.Dismiss()
		for range 2 {
			var together sync.WaitGroup
			together.Add(2 * maxIdle)
			for range 2 * maxIdle {
				c.Go(func() { together.Done(); together.Wait() })
			}
			together.Wait()
			if synctest.Wait(); len(c.idle) != maxIdle {
				t.Errorf("%d goroutines are idle, want %d", len(c.idle), maxIdle)
			}
		}
	})
}

func TestOneGoroutineDoesWorkThatComesInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Crew
		defer c.Dismiss()
		done := 0
		for range 100 {
			c.Go(func() { done++ })
			synctest.Wait()
		}
		if done != 100 || len(c.idle) != 1 {
			t.Errorf("%d goroutines did %d pieces of work, want 1 and 100", len(c.idle), done)
		}
	})
}

func TestACrewWithNoWorkComesToHaveNoGoroutine(t *testing.T) {
	synctest.Test(t, func(*testing.T) {
		var c Crew
		for range 2 {
			c.Go(func() {})
			c.Go(func() { time.Sleep(shift + time.Second) })
			time.Sleep(3 * shift)
		}
	})
}

func TestWorkIsStillDoneAfterADismissal(t *testing.T) {
	synctest.Test(t, func(*testing.T) {
		var c Crew
		handOver := make(chan struct{})
		c.Go(func() { <-handOver })
		c.Dismiss()
		c.Go(func() { close(handOver) })
		<-handOver
	})
}
