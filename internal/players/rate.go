package players

import (
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/ratings"
	"github.com/parlor/parlor/internal/store"
)

// maxRecent is how many of a player's matches can be waiting for their other seats to be counted.
const maxRecent = 16

// rating is a player's at one game, as of their last match.
type rating struct {
	ratings.Rating
	Played int   `json:"played"`
	At     int64 `json:"at"`
	// Recent has what the last few matches did, and so is the mark that they have counted.
	Recent []counted `json:"recent"`
}

type counted struct {
	Match string `json:"match"`
	Change
}

// Rating is a rating as it is shown.
type Rating struct {
	Rating float64 `json:"rating"`
	RD     float64 `json:"rd"`
	Played int     `json:"played"`
}

// Change is what a match did to a rating.
type Change struct {
	Before Rating `json:"before"`
	After  Rating `json:"after"`
}

func (r rating) shown() Rating {
	return Rating{math.Round(r.Rating.Rating*100) / 100, math.Round(r.RD*100) / 100, r.Played}
}

// ratingAt gives a rating as time without a match has left it.
func (p *Players) ratingAt(known profile, game string, at int64) rating {
	r, rated := known.Ratings[game]
	if !rated || p.Store.Outlived(r.At) {
		return rating{Rating: ratings.New}
	}
	r.Rating = r.Idle(time.Duration(at-r.At) * time.Millisecond)
	return r
}

// Rating gives a player's at a game, which for a newcomer is 1500.
func (p *Players) Rating(player, game string) (Rating, error) {
	known, err := p.profile(player)
	return p.ratingAt(known, game, p.Store.Now()).shown(), err
}

// ratedMatch is a match's document, by seat. Before is stored first and once, so a crash between two players' updates changes nothing.
type ratedMatch struct {
	Before  []ratings.Rating `json:"before"`
	Changes []*Change        `json:"changes,omitempty"`
}

func ratedKey(match string) string { return "rated:" + match }

// Changes gives what a match did to each seat's rating. A player who was deleted first has none.
func (p *Players) Changes(match string) ([]*Change, error) {
	rated, err := documents.Get[ratedMatch](p.Store, ratedKey(match))
	if err == nil && rated.Changes == nil {
		err = protocol.NotFound.Errorf("that match is not rated, or has not been counted yet")
	}
	return rated.Changes, err
}

func (p *Players) rate(match string) error {
	m, err := p.match(match)
	if errors.Is(err, store.ErrNotFound) { // pruned, or lost with Redis's writes; a room that has it files it again
		return nil
	}
	if err != nil {
		return err
	}
	rated, err := p.standBefore(m)
	if err != nil || rated.Changes != nil {
		return err
	}
	changes := make([]*Change, len(m.Seats))
	for i, s := range m.Seats {
		if !s.Deleted {
			if changes[i], err = p.count(m, s.Player, ratings.Outcomes(i, rated.Before, m.places())); err != nil {
				return err
			}
		}
	}
	_, err = documents.Update(p.Store, ratedKey(match), func(stored *ratedMatch) int64 { stored.Changes = changes; return m.Ended })
	return err
}

func (p *Players) standBefore(m Match) (ratedMatch, error) {
	ids := make([]string, len(m.Seats))
	for i, s := range m.Seats {
		ids[i] = s.ID
	}
	profiles, err := p.profiles(ids)
	if err != nil {
		return ratedMatch{}, err
	}
	return documents.Update(p.Store, ratedKey(m.Match), func(stored *ratedMatch) int64 {
		if stored.Before != nil {
			return 0
		}
		for _, known := range profiles {
			stored.Before = append(stored.Before, p.ratingAt(known, m.Game, m.Ended).Rating)
		}
		return m.Ended
	})
}

// places orders the seats, the best lowest. One that was away at the end is last, as one that forfeited is.
func (m Match) places() []int {
	places := slices.Clone(m.Ranks)
	if places == nil {
		for _, result := range m.Results {
			places = append(places, slices.Index([]string{"won", "draw", "lost"}, result))
		}
	}
	for _, seat := range m.Away {
		places[seat] = math.MaxInt
	}
	return places
}

// count applies a match to a player's rating as it is now, which another match may have changed meanwhile.
func (p *Players) count(m Match, player protocol.Player, outcomes []ratings.Outcome) (*Change, error) {
	var replaced rating
	isThis := func(c counted) bool { return c.Match == m.Match }
	known, err := documents.Update(p.Store, profileKey(alias(player.ID)), func(stored *profile) int64 {
		r := p.ratingAt(*stored, m.Game, m.Ended)
		if replaced = (rating{}); slices.ContainsFunc(r.Recent, isThis) || began(m.Match) <= stored.Erased {
			return 0
		}
		replaced = stored.Ratings[m.Game]
		next := rating{Rating: r.After(outcomes), Played: r.Played + 1, At: max(r.At, m.Ended)}
		next.Recent = slices.Concat(r.Recent[max(0, len(r.Recent)+1-maxRecent):], []counted{{m.Match, Change{r.shown(), next.shown()}}})
		maps.DeleteFunc(stored.Ratings, func(_ string, other rating) bool { return p.Store.Outlived(other.At) })
		stored.setRating(player, m.Game, next)
		return next.At
	})
	r := known.Ratings[m.Game]
	at := slices.IndexFunc(r.Recent, isThis)
	if err != nil || at < 0 {
		return nil, err
	}
	change, who := r.Recent[at].Change, alias(player.ID)
	lines := slices.Concat(boardLines(m.Game, who, r), chartLines(m.Game, who, Point{m.Ended, m.Match, change.After}))
	return &change, p.Store.Index(boardLines(m.Game, who, replaced), lines)
}

func (known *profile) setRating(player protocol.Player, game string, r rating) {
	if known.Ratings == nil {
		known.Ratings = map[string]rating{}
	}
	if known.Ratings[game] = r; known.Name == "" {
		known.ID, known.Name = player.ID, player.Name
	}
}
