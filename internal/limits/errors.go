package limits

import "github.com/parlor/parlor/internal/protocol"

// What the operator can do about a limit on one address. Behind a proxy that is not trusted, all players have one address.
const (
	remedyRates        = "behind a proxy, name it in --trusted-proxy; otherwise raise --people-per-address"
	remedyAddressConns = "behind a proxy, name it in --trusted-proxy; otherwise raise --max-conns-per-ip or --people-per-address"
)

var (
	// ErrTooFast refuses a message that a [MessageRate] does not allow.
	ErrTooFast = protocol.RateLimited.Limitf("raise --rate", "you are sending messages too fast; slow down")

	errManyRooms       = protocol.RateLimited.Limitf("for new rooms: "+remedyRates, "too many new rooms from your address; try again in a moment")
	errManyRenames     = protocol.RateLimited.Limitf("for renames: "+remedyRates, "too many changes of name from your address; try again in a moment")
	errManyLinks       = protocol.RateLimited.Limitf("for links: "+remedyRates, "too many link codes from your address; try again in a moment")
	errManyErasures    = protocol.RateLimited.Limitf("for erasures: "+remedyRates, "too many deletions from your address; try again in a moment")
	errManyBadLinks    = protocol.RateLimited.Errorf("too many wrong codes from your address; check the code, and try again in 10 seconds")
	errManyWrongKeys   = protocol.RateLimited.Errorf("too many wrong keys from your address; check the key, and try again")
	errManyTournaments = protocol.RateLimited.Limitf("for tournaments: "+remedyRates, "too many new tournaments from your address; try again in a moment")
	errMuchChat        = protocol.RateLimited.Limitf("for chat: "+remedyRates, "too much chat from your address; try again in a moment")
	errOwnWrongCodes   = protocol.RateLimited.Errorf("you have tried too many wrong room codes; check the code, and try again in 10 seconds")
	errManyWrongCodes  = protocol.RateLimited.Limitf("for room codes: "+remedyRates, "too many wrong room codes from your address; try again in a moment")
	errManyRequests    = protocol.RateLimited.Limitf("for requests: "+remedyRates, "too many requests from your address; try again in a moment")
	errManyConns       = protocol.RateLimited.Limitf(remedyAddressConns, "there are too many connections from your address; close some and try again")

	// Only the log hears of these two, since the client is hung up on.
	errManyTCPConns  = &protocol.Error{Code: protocol.RateLimited, Message: "too many TCP connections from one address", Remedy: "for TCP: " + remedyAddressConns}
	errNoDescriptors = &protocol.Error{Code: protocol.Unavailable, Message: "too many TCP connections", Remedy: "raise the limit on open files (ulimit -n)"}
)
