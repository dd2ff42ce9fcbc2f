package limits

import (
	"maps"

	"golang.org/x/time/rate"
)

// anyLink stands for the player in a hello with a link code, so all such hellos from an address share one player's allowance.
const anyLink = ""

// anyKey does the same for members' keys. No player's id has a space.
const anyKey = "any key"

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
	a.countOwn(player)
	a.wrongCodes.Reserve()
}

func (a *Address) countOwn(player string) {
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
}

// MayGuessKey is for a member's key that the node does not know. A key that it knows must get in without asking, since a class has one address.
func (a *Address) MayGuessKey() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if own := a.wrongCodesOf[anyKey]; own != nil && spent(own) {
		return errManyWrongKeys
	}
	return nil
}

// CountWrongKey takes nothing from the address's other allowances.
func (a *Address) CountWrongKey() { a.countOwn(anyKey) }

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
