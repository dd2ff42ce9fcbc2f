package hub

import (
	"context"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/push"
)

// newPushes comes before the rooms and the tournaments, which give it notices, and which it asks only once jobs run.
func (p *parts) newPushes(s *settings, log zerolog.Logger) *push.Pushes {
	return push.New(push.Config{
		Store: p.store, Jobs: p.jobs, Log: log, Services: s.services, Games: s.catalog,
		Admits: func(player, proof string) bool {
			return !p.bans.Has(player) && s.accounts.StillAdmits(auth.Caller{ID: player, Proof: proof})
		},
		Say: func(language, game, text string, values map[string]string) string {
			return s.site.Languages().For(language).Say(game, text, values)
		},
		Place: func(ctx context.Context, room, player string) (protocol.Place, bool, error) {
			return p.house.Place(ctx, room, player)
		},
		Awaits: func(code, player string) (string, bool, bool, error) { return p.tournaments.Awaits(code, player) },
	})
}
