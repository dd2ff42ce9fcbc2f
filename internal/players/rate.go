package players

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/ratings"
	"github.com/parlor/parlor/internal/record"
)

// rating is a player's at one game, as of their last match.
type rating struct {
	ratings.Rating
	Played int   `json:"played"`
	At     int64 `json:"at"`
	// Recent has what the last few matches did, and so is the mark that they have counted.
	Recent recentMatches `json:"recent"`
}

// Rating is a rating as it is shown.
type Rating struct {
	Rating float64 `json:"rating"`
	RD     float64 `json:"rd"`
	Played int     `json:"played"`
}

// Change is what a match did to a rating.
type Change struct {
	Before Rating `json:"before,omitzero"`
	After  Rating `json:"after,omitzero"`
}

func (r rating) shown() Rating {
	return Rating{math.Round(r.Rating.Rating*100) / 100, math.Round(r.RD*100) / 100, r.Played}
}

// ratingAt gives a rating as time without a match has left it.
func (p *Players) ratingAt(known profile, game string, at int64) rating {
	r, rated := known.Ratings[game]
	if !rated || p.store.Outlived(r.At) {
		return rating{Rating: ratings.New}
	}
	r.Rating = r.Idle(time.Duration(at-r.At) * time.Millisecond)
	return r
}

// Rating gives a player's at a game, which for a newcomer is 1500.
func (p *Players) Rating(player, game string) (Rating, error) {
	known, err := p.profile(player)
	return p.ratingAt(known, game, p.store.Now()).shown(), err
}

// ratedMatch is a match's document, by seat. Before is stored first and once, so a crash between two players' updates changes nothing.
type ratedMatch struct {
	Before  []ratings.Rating `json:"before"`
	Changes []*Change        `json:"changes,omitempty"`
}

func ratedKey(match string) string { return "rated:" + match }

// Changes gives what a match did to each seat's rating. An empty seat has none, nor has a player who was deleted first.
func (p *Players) Changes(match string) ([]*Change, error) {
	rated, _, err := documents.Get[ratedMatch](p.store, ratedKey(match))
	if err == nil && rated.Changes == nil {
		err = protocol.NotFound.Englishf("that match is not rated, or has not been counted yet")
	}
	return rated.Changes, err
}

// Rate counts a rated match into its players' ratings, once.
func (p *Players) Rate(m *record.Record) error {
	rated, err := p.ratingsBefore(m)
	if err != nil || rated.Changes != nil {
		return err
	}
	changes := make([]*Change, len(m.Seats))
	err = eachPerson(m, func(seat int) error {
		return p.updateFor(m, seat, func(known *profile) (edit documents.Edit) {
			changes[seat], edit = p.rate(known, m, outcomes(m, seat, rated.Before))
			return edit
		})
	})
	if err != nil {
		return err
	}
	_, err = documents.Update(p.store, ratedKey(m.Match), func(stored *ratedMatch) documents.Edit {
		stored.Changes = changes
		return documents.Edit{At: m.Ended, Lazy: true}
	})
	return err
}

func (p *Players) ratingsBefore(m *record.Record) (ratedMatch, error) {
	keys := make([]string, len(m.Seats))
	for i, player := range m.Seats {
		keys[i] = profileKey(player.ID)
	}
	profiles, err := documents.GetAll[profile](p.store, keys)
	if err != nil {
		return ratedMatch{}, err
	}
	return documents.Update(p.store, ratedKey(m.Match), func(stored *ratedMatch) documents.Edit {
		if stored.Before != nil {
			return documents.Edit{}
		}
		for _, known := range profiles {
			stored.Before = append(stored.Before, p.ratingAt(known, m.Game, m.Ended).Rating)
		}
		return documents.Edit{At: m.Ended, Lazy: true}
	})
}

// outcomes gives a seat's against each other seat that is not empty.
func outcomes(m *record.Record, seat int, before []ratings.Rating) []ratings.Outcome {
	all := ratings.Outcomes(seat, before, ranks(m))
	for other, player := range slices.Backward(slices.Delete(slices.Clone(m.Seats), seat, seat+1)) {
		if player.Empty {
			all = slices.Delete(all, other, other+1)
		}
	}
	return all
}

// ranks orders the seats, the best lowest. A seat that was away at the end is last, as one that forfeited is.
func ranks(m *record.Record) []int {
	ranks := slices.Clone(m.Ranks)
	if ranks == nil {
		for _, result := range m.Results {
			ranks = append(ranks, slices.Index([]games.Result{games.Won, games.Draw, games.Lost}, result))
		}
	}
	for _, seat := range m.Away {
		ranks[seat] = math.MaxInt
	}
	return ranks
}

// rate applies a match to a player's rating as it is now, which another match may have changed meanwhile.
func (p *Players) rate(known *profile, m *record.Record, outcomes []ratings.Outcome) (*Change, documents.Edit) {
	var edit documents.Edit
	alias, r := documents.Alias(known.ID), p.ratingAt(*known, m.Game, m.Ended)
	entry, counted := r.Recent.find(m.Match)
	if !counted {
		next := rating{Rating: r.After(outcomes), Played: r.Played + 1, At: max(r.At, m.Ended)}
		entry = recentMatch{m.Match, m.Ended, Change{r.shown(), next.shown()}}
		next.Recent = p.withRecent(r.Recent, entry)
		edit.At, edit.Remove = next.At, ratingLines(m.Game, alias, known.Ratings[m.Game])
		maps.DeleteFunc(known.Ratings, func(_ string, other rating) bool { return p.store.Outlived(other.At) })
		if known.Ratings == nil {
			known.Ratings = map[string]rating{}
		}
		known.Ratings[m.Game] = next
	}
	edit.Add = slices.Concat(ratingLines(m.Game, alias, known.Ratings[m.Game]), chartLines(m.Game, known.ID, Point{m.Ended, m.Match, entry.After}))
	return &entry.Change, edit
}
