package hub

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

// allowance is how much may be done at once, and how fast that comes back.
type allowance struct {
	burst     int
	perMinute float64
}

// An address has these for each of its people.
const connsEach = 4

var (
	roomsEach       = allowance{5, 6}
	chatEach        = allowance{5, 12}
	requestsEach    = allowance{50, 120}
	tournamentsEach = allowance{1, 0.1}
	missesEach      = allowance{2, 0.2}
)

// ownMisses is the most of an address's wrong room codes that one player can use. The address
// has it twice on top of its people's, so however few they are, one cannot lock the others out.
var ownMisses = allowance{10, 6}

// forgetAfter is long enough for all of an address's allowances to have refilled, but for wrong codes and tournaments.
const forgetAfter = 2 * time.Minute

func (a allowance) times(n int) allowance { return allowance{a.burst * n, a.perMinute * float64(n)} }

func (a allowance) plus(b allowance) allowance {
	return allowance{a.burst + b.burst, a.perMinute + b.perMinute}
}

// limiter allows all for the zero allowance.
func (a allowance) limiter() *rate.Limiter {
	if a.burst == 0 {
		return rate.NewLimiter(rate.Inf, 0)
	}
	return rate.NewLimiter(rate.Limit(a.perMinute/60), a.burst)
}

// address is what one IP address may do.
type address struct {
	// Set once.
	prefix                netip.Prefix
	rooms, chat, requests *rate.Limiter
	tournaments, starts   *rate.Limiter
	readers               *semaphore.Weighted
	// A link preview comes from no player, so its wrong codes are counted apart and keep nobody out of a room.
	misses, previewMisses misses

	// Guarded by the gate's mu.
	conns int // WebSockets
	seen  time.Time

	// Guarded by mu. Only a wrong code adds a player, so misses bounds its size.
	mu       sync.Mutex
	missesOf map[string]misses
}

func newAddress(prefix netip.Prefix, limits Limits) *address {
	people, wrongCodes := limits.PeoplePerAddress, allowance{}
	if limits.Rate == 0 {
		people = 0
	}
	if people > 0 {
		wrongCodes = missesEach.times(people).plus(ownMisses.times(2))
	}
	return &address{
		prefix: prefix, rooms: roomsEach.times(people).limiter(), chat: chatEach.times(people).limiter(), requests: requestsEach.times(people).limiter(),
		tournaments: tournamentsEach.times(people).limiter(), misses: misses{wrongCodes.limiter()}, previewMisses: misses{wrongCodes.limiter()},
		starts: startsEach.times(people).limiter(), readers: newAddressReaders(limits),
	}
}

// mayGuess refuses a player who has named too many rooms that don't exist, or whose address has.
func (a *address) mayGuess(player string) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if own, missed := a.missesOf[player]; missed && own.spent() {
		return errOwnMisses
	}
	if a.misses.spent() {
		return errManyMisses
	}
	return nil
}

func (a *address) miss(player string) {
	if a.misses.Limit() == rate.Inf {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.missesOf == nil {
		a.missesOf = map[string]misses{}
	}
	if _, missed := a.missesOf[player]; !missed {
		a.missesOf[player] = misses{ownMisses.limiter()}
	}
	a.missesOf[player].add()
	a.misses.add()
}

// forgive forgets the players whose wrong codes no longer count, and reports whether none do.
func (a *address) forgive() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.missesOf, func(_ string, own misses) bool { return own.refilled() })
	return len(a.missesOf) == 0 && a.misses.refilled() && a.previewMisses.refilled() && (misses{a.tournaments}).refilled()
}

// misses is an allowance of wrong room codes.
type misses struct{ *rate.Limiter }

func (m misses) spent() bool    { return m.Limit() != rate.Inf && m.Tokens() < 1 }
func (m misses) refilled() bool { return m.Tokens() >= float64(m.Burst()) }

// add counts even when the allowance is spent, so that guesses made at once gain nothing.
func (m misses) add() { m.Reserve() }
