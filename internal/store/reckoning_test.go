package store_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/internal/store"
)

func TestAReckoningKeepsTheBestAnswerUntilTheStoresClockIsSet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const ms = time.Millisecond
		var reckoning store.Reckoning
		var fast time.Duration
		storesTime := func() int64 { return time.Now().Add(fast).UnixMilli() }
		for _, call := range []struct {
			what                   string
			set, there, back, lags time.Duration
		}{
			{what: "the first answer", there: 5 * ms, back: 40 * ms, lags: 40 * ms},
			{what: "a quicker one", there: 5 * ms, back: 2 * ms, lags: 2 * ms},
			{what: "a slow one", back: 900 * ms, lags: 2 * ms},
			{what: "a slow question", there: 900 * ms, back: 3 * ms, lags: 2 * ms},
			{what: "a clock set back", set: -time.Minute, back: 7 * ms, lags: 7 * ms},
			{what: "a clock set forward", set: time.Hour, back: 9 * ms, lags: 9 * ms},
		} {
			fast += call.set
			asked := time.Now()
			time.Sleep(call.there)
			said := storesTime()
			time.Sleep(call.back)
			reckoning = reckoning.Corrected(said, asked)
			time.Sleep(time.Second)
			if lags := storesTime() - reckoning.At(time.Now()); lags != call.lags.Milliseconds() {
				t.Errorf("after %s it lags by %d ms, want %v", call.what, lags, call.lags)
			}
		}
	})
}
