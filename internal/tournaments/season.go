package tournaments

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// A season is a tournament and all before it, by After. Nothing points forward, so a code tells of no later tournament, and two
// may follow the same one. Each also has the codes of all before it, which bridge those that have since been deleted or expired.

// A season has at most maxSeason tournaments, and its table the best maxSeasonPlayers.
const maxSeason, maxSeasonPlayers = 120, 5000

// Season is the table of a tournament and all before it.
type Season struct {
	// Tournaments has the oldest first.
	Tournaments []SeasonTournament `json:"tournaments"`
	Players     []*SeasonPlayer    `json:"players"`
}

// SeasonTournament is a column of a [Season].
type SeasonTournament struct {
	Tournament string `json:"tournament"`
	Name       string `json:"name"`
	// At is its start, or when it was organized if that is not yet known.
	At int64 `json:"at"`
}

// SeasonPlayer is a row of a [Season].
type SeasonPlayer struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Played int     `json:"played"`
	Rank   int     `json:"rank"`
	// Results has their points in each tournament, or nil where they took no part.
	Results []*float64 `json:"results"`

	pointsIn map[int]*float64 // by column
}

// link is what a season needs of one tournament.
type link struct {
	SeasonTournament
	host    string
	created int64
	earlier []string
	// standings is empty until it has begun.
	standings []protocol.Standing
}

func (all *Tournaments) link(code string) (l link, err error) {
	err = all.read(code, func(d *director) {
		t := &d.state
		l = link{SeasonTournament{t.Code, t.Name, cmp.Or(t.Starts, t.Began, t.Created)}, t.Host, t.Created, t.Earlier, nil}
		if t.Phase != open {
			l.standings = d.show().view.Players
		}
	})
	return l, err
}

// chain gives the tournaments of the season that ends with this one, oldest first.
func (all *Tournaments) chain(last link) ([]link, error) {
	chain, seen := []link{last}, map[string]bool{last.Tournament: true}
	for earlier := last.earlier; len(earlier) > 0 && len(chain) < maxSeason; {
		code := earlier[len(earlier)-1]
		earlier = earlier[:len(earlier)-1]
		if seen[code] {
			continue
		}
		seen[code] = true
		switch l, err := all.link(code); {
		case errors.Is(err, errNotFound):
		case err != nil:
			return nil, err
		case l.created <= chain[len(chain)-1].created: // or else the code has passed to a new tournament
			chain, earlier = append(chain, l), l.earlier
		}
	}
	slices.Reverse(chain)
	return chain, nil
}

// joinSeason checks the After of a planned tournament, and fills in its Earlier. Old is the one that it amends, or nil.
// It waits for other tournaments, so it is not for a director's goroutine.
func (all *Tournaments) joinSeason(t, old *tournament) error {
	if t.After == "" {
		return nil
	}
	errNotEarlier := protocol.BadOptions.Errorf("a tournament can follow only an earlier one that you host, and that still exists")
	code, err := protocol.ParseTournamentCode(t.After)
	if err != nil {
		return errNotEarlier
	}
	if t.After = code; old != nil && old.After == code { // which stands even if that one has gone
		t.Earlier = old.Earlier
		return nil
	}
	before, err := all.link(code)
	if errors.Is(err, errNotFound) || err == nil && (before.host != t.Host || before.created > t.Created) {
		return errNotEarlier
	}
	if err != nil {
		return err
	}
	chain, err := all.chain(before)
	t.Earlier = nil
	for _, l := range chain {
		t.Earlier = append(t.Earlier, l.Tournament)
	}
	switch {
	case old != nil && slices.Contains(t.Earlier, old.Code):
		return errNotEarlier
	case len(chain) >= maxSeason:
		return protocol.BadOptions.Errorf("a season has at most %d tournaments; let this one begin a new season", maxSeason)
	}
	return err
}

// Season adds up a tournament and all before it.
func (all *Tournaments) Season(code string) (*Season, error) {
	last, err := all.link(code)
	if err != nil {
		return nil, err
	}
	chain, err := all.chain(last)
	if err != nil {
		return nil, err
	}
	return addUp(chain), nil
}

// addUp gives each player their latest name. It leaves out the results of an erased player, and of one whom the host removed.
func addUp(chain []link) *Season {
	s, byID := &Season{Players: []*SeasonPlayer{}}, map[string]*SeasonPlayer{}
	for column, l := range chain {
		s.Tournaments = append(s.Tournaments, l.SeasonTournament)
		for _, standing := range l.standings {
			if standing.Removed || standing.ID == record.Nobody(standing.Seed-1).ID {
				continue
			}
			p := byID[standing.ID]
			if p == nil {
				p = &SeasonPlayer{ID: standing.ID, pointsIn: map[int]*float64{}}
				byID[p.ID], s.Players = p, append(s.Players, p)
			}
			p.Name, p.pointsIn[column] = standing.Name, new(standing.Points)
			p.Points += standing.Points
			p.Played++
		}
	}
	slices.SortFunc(s.Players, func(a, b *SeasonPlayer) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), strings.Compare(a.Name, b.Name), strings.Compare(a.ID, b.ID))
	})
	s.Players = s.Players[:min(len(s.Players), maxSeasonPlayers)]
	for i, p := range s.Players {
		for column := range chain {
			p.Results = append(p.Results, p.pointsIn[column])
		}
		p.Rank = i + 1
		if i > 0 && p.Points == s.Players[i-1].Points {
			p.Rank = s.Players[i-1].Rank
		}
	}
	return s
}
