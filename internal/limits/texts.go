package limits

import (
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

// A game's option may be a long text. That is held in memory while it arrives, read by the game, and stored with
// its room and in each record. So texts have limits of their own, beside those on rooms and matches.
const (
	maxLongMessages        = 1024
	maxAddressLongMessages = 64
	// shortText is what a request may have in bytes without being counted.
	shortText = 1 << 10
	// checkedPerRequest is how many bytes of a check count as one HTTP request.
	checkedPerRequest = 2 << 10
)

// An address has these bytes of text for each of its people, and ownText on top for whoever sets up their games.
var (
	textEach = allowance{64 << 10, 32 << 10}
	ownText  = allowance{512 << 10, 256 << 10}
)

var (
	errMuchText = protocol.RateLimited.Limitf("for typed options: "+remedyRates, "too many long texts from your address; try again in a minute")
	// Only the log hears of this one, since the connection is closed.
	errManyLongMessages = &protocol.Error{Code: protocol.RateLimited, Message: "too many long messages were arriving at once", Remedy: "have clients send each message whole"}
)

func addressText(people int) allowance {
	if people == 0 {
		return allowance{}
	}
	return textEach.times(people).plus(ownText)
}

// AllowText is for bytes of options that are to be stored.
func (a *Address) AllowText(bytes int) error {
	if bytes > shortText && !a.text.AllowN(time.Now(), bytes) {
		return errMuchText
	}
	return nil
}

// AllowCheck is for bytes of options that a game is only to read.
func (a *Address) AllowCheck(bytes int) error {
	if !a.requests.AllowN(time.Now(), bytes/checkedPerRequest) {
		return errManyRequests
	}
	return nil
}

// HoldLongMessage takes one of the places for a long message that is arriving, until release is called.
func (l *Limiter) HoldLongMessage(from *Address) (release func(), err error) {
	if !from.longMessages.TryAcquire(1) {
		return nil, errManyLongMessages
	}
	if !l.longMessages.TryAcquire(1) {
		from.longMessages.Release(1)
		return nil, errManyLongMessages
	}
	return func() {
		l.longMessages.Release(1)
		from.longMessages.Release(1)
	}, nil
}
