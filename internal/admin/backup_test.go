package admin

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestATicketLastsAMinuteAndOnlyTheLatestAreKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var all tickets
		first, second := all.issue(), all.issue()
		for range maxTickets - 1 {
			all.issue()
		}
		time.Sleep(ticketLife - time.Second)
		if all.admit(first, false) || !all.admit(second, false) {
			t.Error("one ticket too many did not push out just the oldest")
		}
		time.Sleep(time.Second)
		if all.admit(second, false) {
			t.Error("a ticket has outlived its time")
		}
	})
}
