package limits

import (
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

// ConnsEach is the connections that an address has by default for each of its people.
const ConnsEach = 4

// An address has these for each of its people.
var (
	roomsEach       = allowance{5, 6}
	chatEach        = allowance{5, 12}
	requestsEach    = allowance{50, 120}
	tournamentsEach = allowance{1, 0.1}
	wrongCodesEach  = allowance{2, 0.2}
)

// ownWrongCodes is the most of an address's wrong room codes that one player can use. The address
// has it twice on top of its people's, so however few they are, one player cannot lock the others out.
var ownWrongCodes = allowance{10, 6}

// forgetAfter is long enough for all of an address's allowances to have refilled, but for wrong codes, tournaments and reports.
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

// Address is what one address may do. Each of its Allow methods counts one use, or gives the refusal.
type Address struct {
	// Set once.
	prefix                                     netip.Prefix
	rooms, chat, requests, tournaments, starts *rate.Limiter
	reports, text                              *rate.Limiter
	downloads                                  *rate.Limiter
	readers, downloaders, longMessages         *semaphore.Weighted
	// A lookup over HTTP comes from no player, so its wrong codes are counted apart and keep nobody out of a room.
	wrongCodes, wrongLookups *rate.Limiter

	// Guarded by the Limiter's mu.
	conns int // WebSockets
	seen  time.Time

	// Guarded by mu. Only a wrong code adds a player, so wrongCodes bounds the size of the map.
	mu           sync.Mutex
	wrongCodesOf map[string]*rate.Limiter
}

func newAddress(prefix netip.Prefix, cfg Config) *Address {
	people := cfg.PeoplePerAddress
	if cfg.Rate == 0 {
		people = 0
	}
	var wrongCodes allowance
	if people > 0 {
		wrongCodes = wrongCodesEach.times(people).plus(ownWrongCodes.times(2))
	}
	return &Address{
		prefix:       prefix,
		rooms:        roomsEach.times(people).limiter(),
		chat:         chatEach.times(people).limiter(),
		requests:     requestsEach.times(people).limiter(),
		tournaments:  tournamentsEach.times(people).limiter(),
		starts:       startsEach.times(people).limiter(),
		reports:      addressReports(people).limiter(),
		readers:      addressTurns(cfg, maxAddressReaders, maxReaders),
		downloads:    downloadsEach.times(people).limiter(),
		downloaders:  addressTurns(cfg, maxAddressDownloads, maxDownloads),
		text:         addressText(people).limiter(),
		longMessages: addressTurns(cfg, maxAddressLongMessages, maxLongMessages),
		wrongCodes:   wrongCodes.limiter(),
		wrongLookups: wrongCodes.limiter(),
	}
}

// Prefix is the IPv4 address, or the IPv6 /64.
func (a *Address) Prefix() netip.Prefix { return a.prefix }

// AllowRequest is for an HTTP request, or a message that costs as much.
func (a *Address) AllowRequest() error { return allow(a.requests, errManyRequests) }

// AllowRoom is for a new room, or a wait in the queue.
func (a *Address) AllowRoom() error { return allow(a.rooms, errManyRooms) }

// AllowLink is for a new link code, which counts as a room.
func (a *Address) AllowLink() error { return allow(a.rooms, errManyLinks) }

// AllowRename is for a rename, which counts as a room.
func (a *Address) AllowRename() error { return allow(a.rooms, errManyRenames) }

// AllowErasure is for a player's own erasure, which counts as a room.
func (a *Address) AllowErasure() error { return allow(a.rooms, errManyErasures) }

// AllowTournament is for a new tournament.
func (a *Address) AllowTournament() error { return allow(a.tournaments, errManyTournaments) }

// AllowChat is for a line of chat.
func (a *Address) AllowChat() error { return allow(a.chat, errMuchChat) }

func allow(limiter *rate.Limiter, refusal error) error {
	if !limiter.Allow() {
		return refusal
	}
	return nil
}

func spent(limiter *rate.Limiter) bool { return limiter.Limit() != rate.Inf && limiter.Tokens() < 1 }

func refilled(limiter *rate.Limiter) bool { return limiter.Tokens() >= float64(limiter.Burst()) }
