package limits

import (
	"maps"

	"golang.org/x/time/rate"
)

// anyLink stands for the player in a hello with a link code, so all such hellos from an address share one player's allowance.
const anyLink = ""

// MayGuess refuses a player who has sent too many wrong codes, or whose address has.
func (a *Address) MayGuess(player string) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if own := a.wrongCodesOf[player]; own != nil && spent(own) {
		return errOwnWrongCodes
	}
	if spent(a.wrongCodes) {
		return errManyWrongCodes
	}
	return nil
}

// CountWrongCode counts even when the allowance is spent, so that guesses made at once gain nothing.
func (a *Address) CountWrongCode(player string) {
	if a.wrongCodes.Limit() == rate.Inf {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.wrongCodesOf == nil {
		a.wrongCodesOf = map[string]*rate.Limiter{}
	}
	if a.wrongCodesOf[player] == nil {
		a.wrongCodesOf[player] = ownWrongCodes.limiter()
	}
	a.wrongCodesOf[player].Reserve()
	a.wrongCodes.Reserve()
}

// MayGuessLink is MayGuess for a link code.
func (a *Address) MayGuessLink() error {
	if a.MayGuess(anyLink) != nil {
		return errManyBadLinks
	}
	return nil
}

// CountWrongLink is CountWrongCode for a link code.
func (a *Address) CountWrongLink() { a.CountWrongCode(anyLink) }

// MayLookUp is MayGuess for a code in an HTTP request.
func (a *Address) MayLookUp() error {
	if spent(a.wrongLookups) {
		return errManyWrongCodes
	}
	return nil
}

// CountWrongLookup is CountWrongCode for a code in an HTTP request.
func (a *Address) CountWrongLookup() { a.wrongLookups.Reserve() }

// forgetPlayers drops the players whose wrong codes no longer count, and reports whether the slow allowances have all refilled.
func (a *Address) forgetPlayers() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.wrongCodesOf, func(_ string, own *rate.Limiter) bool { return refilled(own) })
	return len(a.wrongCodesOf) == 0 && refilled(a.wrongCodes) && refilled(a.wrongLookups) && refilled(a.tournaments)
}
