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
	tooFewPlayers   = "too_few_players"
	noPairings      = "no_pairings"
	byHost          = "host"
	tooManyPairings = "too_many_pairings"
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

// lastPairings gives the latest of each entrant's pairings to be decided, byes apart, or nil.
// It may be of an earlier round, since the next one can begin before a player has looked.
func (t *tournament) lastPairings(names []protocol.Player) []*protocol.LastPairing {
	last := make([]*protocol.LastPairing, len(t.Entrants))
	note := func(player, round int, p pairing) {
		last[player] = &protocol.LastPairing{
			Round: round, Room: p.Room, Opponent: names[p.opponents(player)[0]], Result: p.resultOf(player), Reason: p.Reason,
		}
	}
	for player, e := range t.Entrants {
		if e.Run.Last != nil {
			note(player, 1, *e.Run.Last)
		}
	}
	for i, round := range slices.Backward(t.Rounds) {
		for _, p := range round {
			for _, player := range p.Players {
				if p.Scores != nil && p.Players[1] != formats.Nobody && last[player] == nil {
					note(player, i+1, p)
				}
			}
		}
	}
	return last
}
