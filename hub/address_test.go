package hub

import (
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

// guessForAnHour sends a wrong code ten times a second, and gives how many were looked up.
func guessForAnHour(g *gate, limits Limits, player func(try int) string) (a *address, guesses int) {
	for try := range 36_000 {
		if g.addresses[netip.Prefix{}] == nil {
			g.addresses[netip.Prefix{}] = newAddress(netip.Prefix{}, limits.resolved())
		}
		if a = g.addresses[netip.Prefix{}]; a.mayGuess(player(try)) == nil {
			a.miss(player(try))
			guesses++
		}
		if time.Sleep(time.Second / 10); try%1200 == 0 {
			g.forgetIdle() // to which the address looks idle, since it is never seen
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
		{"no limit", -1, fresh, 36_000, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			g := &gate{addresses: map[netip.Prefix]*address{}}
			a, guesses := guessForAnHour(g, Limits{PeoplePerAddress: c.people}, c.player)
			a.miss("Kim")
			if mayGuess := a.mayGuess("Ada") == nil; guesses > c.guesses || guesses < c.guesses-1 || mayGuess != c.othersMayGuess {
				t.Errorf("%s: %d guesses, want %d; whether others may guess is %v", c.name, guesses, c.guesses, mayGuess)
			}
			time.Sleep(10 * time.Minute)
			if g.forgetIdle(); len(g.addresses) > 0 {
				t.Errorf("%s: the address is still remembered", c.name)
			}
		})
	}
}
