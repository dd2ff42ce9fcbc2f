package limits

import (
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"
)

// guessForAnHour sends a wrong code ten times a second, and gives how many were looked up.
func guessForAnHour(l *Limiter, player func(try int) string) (a *Address, guesses int) {
	for try := range 36_000 {
		if l.addresses[netip.Prefix{}] == nil {
			l.addresses[netip.Prefix{}] = newAddress(netip.Prefix{}, l.cfg)
		}
		if a = l.addresses[netip.Prefix{}]; a.MayGuess(player(try)) == nil {
			a.CountWrongCode(player(try))
			guesses++
		}
		if time.Sleep(time.Second / 10); try%1200 == 0 {
			l.ForgetIdle() // to which the address looks idle, since it is never seen
		}
	}
	return a, guesses
}

func TestAnHourOfWrongCodes(t *testing.T) {
	one, fresh := func(int) string { return "Max" }, func(try int) string { return fmt.Sprint(try) }
	for _, c := range []struct {
		name           string
		people         int
		player         func(int) string
		guesses        int
		othersMayGuess bool
	}{
		{"one player", 300, one, 10 + 6*60, true},
		{"one player at a small address", 1, one, 10 + 6*60, true},
		{"fresh identities", 300, fresh, 620 + 72*60, false},
		{"no limit", 0, fresh, 36_000, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			l := New(Config{Rate: 20, PeoplePerAddress: c.people}, nil, zerolog.Nop())
			a, guesses := guessForAnHour(l, c.player)
			a.CountWrongCode("Kim")
			if mayGuess := a.MayGuess("Ada") == nil; guesses > c.guesses || guesses < c.guesses-1 || mayGuess != c.othersMayGuess {
				t.Errorf("%s: %d guesses, want %d; whether others may guess is %v", c.name, guesses, c.guesses, mayGuess)
			}
			time.Sleep(10 * time.Minute)
			if l.ForgetIdle(); len(l.addresses) > 0 {
				t.Errorf("%s: the address is still remembered", c.name)
			}
		})
	}
}
