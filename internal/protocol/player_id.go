package protocol

import "regexp"

// PlayerID matches the id of a guest, of a site's own player, and of a player who came with a JWT.
var PlayerID = regexp.MustCompile(`^([\w.:@|+-]{1,64}|u:[^\pZ\pC\x{FFFD}]{1,255})$`)

// PossibleIDs gives, in a new slice, the ids that a player could have.
func PossibleIDs(ids []string) (possible []string) {
	for _, id := range ids {
		if PlayerID.MatchString(id) {
			possible = append(possible, id)
		}
	}
	return possible
}
