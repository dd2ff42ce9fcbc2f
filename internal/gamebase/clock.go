package gamebase

import "errors"

// Clock has the fields of a games.Clock, which converts to it.
type Clock struct{ Seconds, Bank, Increment, Days int }

// Check says what is wrong with a clock. The zero Clock, which is none, will do.
func (c Clock) Check() error {
	switch {
	case c.Seconds < 0 || c.Seconds > 86400:
		return errors.New("the clock must be from 0 (none) to 86400 seconds")
	case c.Bank < 0 || c.Bank > 10800:
		return errors.New("the bank must be from 1 to 10800 seconds")
	case c.Increment < 0 || c.Increment > 180:
		return errors.New("the increment must be from 0 to 180 seconds")
	case c.Days < 0 || c.Days > 14:
		return errors.New("days must be from 1 to 14")
	case c.Increment > 0 && c.Bank == 0:
		return errors.New("an increment needs a bank")
	case min(c.Seconds, 1)+min(c.Bank, 1)+min(c.Days, 1) > 1:
		return errors.New("a room has only one of clock, bank and days")
	}
	return nil
}
