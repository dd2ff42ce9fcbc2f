package crowd

import (
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/testbed"
)

// History gives the ids of the matches on all pages of a player's own history, sorted.
func History(site testbed.Site, token string) (matches []string, err error) {
	for cursor := ""; ; {
		page, err := site.With("Authorization", "Bearer "+token).Fetch(http.MethodGet, "/api/me/matches?cursor="+cursor)
		if err != nil {
			return nil, err
		}
		if page.Status != http.StatusOK {
			return nil, fmt.Errorf("a history gives %d %s", page.Status, page.Body)
		}
		for _, match := range gjson.Get(page.Body, "matches.#.match").Array() {
			matches = append(matches, match.Str)
		}
		if cursor = gjson.Get(page.Body, "next").Str; cursor == "" {
			slices.Sort(matches)
			return matches, nil
		}
	}
}

func (l *ledger) plays(token, match string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.played[token] == nil {
		l.played[token] = map[string]bool{}
	}
	l.played[token][match] = true
}

// auditHistories must wait until the players have gone.
func (l *ledger) auditHistories(site testbed.Site) {
	var checks errgroup.Group
	checks.SetLimit(8)
	for token, matches := range l.played {
		checks.Go(func() error {
			listed, err := History(site, token)
			if played := slices.Sorted(maps.Keys(matches)); err != nil || !slices.Equal(listed, played) {
				l.problem("the player of %v has the history %v (%v)", played, listed, err)
			}
			return nil
		})
	}
	_ = checks.Wait() // The checks report to the ledger.
}
