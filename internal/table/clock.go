package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
)

const (
	day = 24 * time.Hour
	// reprieve is what an empty bank gets when running out is no forfeit. Otherwise its player could never move again.
	reprieve = 10 * time.Second
)

// Clock is a room's time control, and where its players stand on it. Its times are Unix milliseconds.
type Clock struct {
	// A room has at most one of Seconds, Bank and Days. Bank and Increment are in seconds too.
	Seconds   int `json:"clock,omitempty"`
	Bank      int `json:"bank,omitempty"`
	Increment int `json:"increment,omitempty"`
	Days      int `json:"days,omitempty"`

	// ClockFrom is when the clock last started. If it is 0, the clock starts with this entry.
	ClockFrom int64 `json:"clock_from,omitempty"`
	// WaitFrom is when the running wait began, or 0 if there is none.
	WaitFrom int64 `json:"wait_from,omitempty"`
	// Turns counts the decisions that have begun, in a room with Days.
	Turns int `json:"turns,omitempty"`
	// Banks has each seat's milliseconds as of the start of its decision.
	Banks []int64 `json:"banks,omitempty"`
	// Forgiven has the milliseconds of lag that each seat has not been charged in this match. It is nil before the first.
	Forgiven []int64 `json:"forgiven,omitempty"`
	// TurnFrom is turnFrom as it is stored, in a running match with banks.
	TurnFrom []int64 `json:"turn_from,omitempty"`

	turnFrom []int64 // when each seat's last decision started
}

func newClock(control games.Clock) Clock {
	return Clock{Seconds: control.Seconds, Bank: control.Bank, Increment: control.Increment, Days: control.Days}
}

// control is the clock's time control, which may be none.
func (c *Clock) control() games.Clock {
	return games.Clock{Seconds: c.Seconds, Bank: c.Bank, Increment: c.Increment, Days: c.Days}
}

// loadClock readies a clock that was stored at this time.
func (c *Clock) loadClock(at int64, seats int) {
	c.ClockFrom = cmp.Or(c.ClockFrom, at)
	c.turnFrom = slices.Repeat([]int64{c.ClockFrom}, seats)
	copy(c.turnFrom, c.TurnFrom)
	c.TurnFrom = nil
}

// resetClock is for a new match, whose clock starts as the match is stored.
func (c *Clock) resetClock(seats int) {
	c.ClockFrom, c.Forgiven = 0, nil
	if c.Bank > 0 {
		c.Banks = slices.Repeat([]int64{c.fullBank()}, seats)
	}
}

// unstarted is true of a table that has been decided on, and is not yet stored. Its time counts from 0.
func (c *Clock) unstarted() bool { return c.ClockFrom == 0 }

// perDecision is the time for each decision, or 0 in a room with banks or with no clock.
func (c *Clock) perDecision() time.Duration {
	return time.Duration(c.Seconds)*time.Second + time.Duration(c.Days)*day
}

// restart starts one seat's time afresh.
func (c *Clock) restart(seat int, at int64) {
	c.ClockFrom = at
	c.turnFrom[seat] = at
}

// restartAll starts every seat's time afresh.
func (c *Clock) restartAll(at int64) {
	c.ClockFrom = at
	for seat := range c.turnFrom {
		c.turnFrom[seat] = at
	}
}

// beginDecision starts the time for a seat's new decision.
func (c *Clock) beginDecision(seat int, at int64) {
	c.restart(seat, at)
	if c.Days > 0 {
		c.Turns++
	}
}

// endDecision gives how long a seat's decision took. If it is charged, that comes out of the seat's bank.
func (c *Clock) endDecision(seat int, at int64, charged bool) (spent int64) {
	spent = max(0, at-c.turnFrom[seat])
	if charged {
		c.Banks[seat] = c.bankAt(seat, at)
	}
	c.turnFrom[seat] = at
	return spent
}

func (c *Clock) fullBank() int64 { return int64(c.Bank) * 1000 }

// bankAt gives what is left at this time to a seat whose bank is running.
func (c *Clock) bankAt(seat int, now int64) int64 {
	return max(0, c.Banks[seat]-max(0, now-c.turnFrom[seat]))
}

// bankEmptyAt is when a running bank runs out.
func (c *Clock) bankEmptyAt(seat int) int64 { return c.turnFrom[seat] + c.Banks[seat] }

func (c *Clock) addIncrement(seat int) { c.Banks[seat] += int64(c.Increment) * 1000 }

// restoreBanks puts each bank back to what it was after these steps.
func (c *Clock) restoreBanks(steps []record.Step) {
	banks := slices.Repeat([]int64{c.fullBank()}, len(c.Banks))
	for _, s := range steps {
		copy(banks, s.Banks)
	}
	c.Banks = banks
	for seat, left := range banks {
		if left == 0 {
			c.grantReprieve(seat)
		}
	}
}

// grantReprieve follows a timeout that leaves the seat in the match.
func (c *Clock) grantReprieve(seat int) {
	if c.Bank > 0 {
		c.Banks[seat] = max(c.Banks[seat], min(reprieve.Milliseconds(), c.fullBank()))
	}
}

// thinkingBudget is how long the computer should think. People with little time want the computer to be quick too.
func (c *Clock) thinkingBudget(computerPlays func(seat int) bool) time.Duration {
	budget := time.Second
	for seat, left := range c.Banks {
		if !computerPlays(seat) {
			budget = min(budget, time.Duration(left)*time.Millisecond/100)
		}
	}
	if c.Seconds > 0 {
		budget = min(budget, c.perDecision()/10)
	}
	return budget
}
