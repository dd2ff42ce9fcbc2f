package tournaments

import (
	"slices"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

// The reasons that a pairing may have. They are stored and sent, so they never change. The first three are about whoever lost.
const (
	reasonNoShow     = "no_show"
	reasonWithdrawn  = "withdrawn"
	reasonRemoved    = "removed"
	reasonDraw       = "draw"        // its last match was drawn, and it is played again
	reasonHigherSeed = "higher_seed" // it was drawn too often
	reasonFailed     = "failed"      // its room broke
	reasonNoRoom     = "no_room"     // no node can make its room
)

// The reasons why a tournament ends before its last round.
const (
	tooFewPlayers = "too_few_players"
	noPairings    = "no_pairings"
)

// reasonFor says why a room came out as it did, or nothing if that was by play.
func (t *tournament) reasonFor(p pairing, outcome protocol.Outcome) (reason string) {
	if outcome.Results == nil {
		return reasonFailed
	}
	played := outcome.Match != ""
	if played && outcome.Reason != record.Resigned && outcome.Reason != protocol.LeftRemoved {
		return ""
	}
	if !played {
		reason = reasonNoShow
	}
	for seat, result := range outcome.Results {
		switch who := t.Entrants[p.Players[p.side(seat)]]; {
		case result != "lost" || !who.Withdrawn:
		case slices.Contains(t.Barred, who.ID):
			return reasonRemoved
		default:
			reason = reasonWithdrawn
		}
	}
	return reason
}

// whyNoMoreRounds is for a tournament whose format gives no next round. It gives nothing if the last has been played.
func (t *tournament) whyNoMoreRounds() string {
	if len(t.Rounds) >= t.format().Rounds(t.field()) {
		return ""
	}
	stillIn := slices.DeleteFunc(slices.Clone(t.Entrants), func(e entrant) bool { return e.Withdrawn })
	if t.format().Decisive || len(stillIn) < 2 {
		return tooFewPlayers
	}
	return noPairings
}

// tellReasons gives each entrant's part what explains it: the reason of this round's pairing, the last pairing that was decided, and absence.
// That pairing may be of an earlier round, since the next one can begin before a player has looked.
func (t *tournament) tellReasons(parts map[string]*own) {
	for _, e := range t.Entrants {
		parts[e.ID].Absent = e.NoShows >= maxNoShows
	}
	for i, round := range slices.Backward(t.Rounds) {
		for _, p := range round {
			if p.Players[1] == formats.Nobody {
				continue
			}
			for side, player := range p.Players {
				part := parts[t.Entrants[player].ID]
				if i == len(t.Rounds)-1 {
					part.Reason = p.Reason
				}
				if p.Scores == nil || part.Last != nil {
					continue
				}
				other := parts[t.Entrants[p.Players[1-side]].ID]
				part.Last = &protocol.LastPairing{
					Round: i + 1, Room: p.Room, Opponent: protocol.Player{ID: other.ID, Name: other.Name},
					Result: t.paired(p).Results[side], Reason: p.Reason,
				}
			}
		}
	}
}
