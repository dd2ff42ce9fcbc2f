// Package push tells players of a turn, a challenge or a tournament's start while they have no page open, by Web Push.
//
// A notice is stored as a document and a job for each subscribed player, in place of any that waits for the same room or
// tournament. It names nobody. Whether it still holds, and what it says, is found out only as it is sent.
package push

import (
	"context"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/posting"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// Config is what [Pushes] needs.
type Config struct {
	Store    store.Store
	Jobs     *jobs.Runner
	Log      zerolog.Logger
	Services Services
	Games    *catalog.Catalog

	// Say gives a text in a language, or in the site's. Game is "" for a text that is no game's.
	Say func(language, game, text string, values map[string]string) string
	// Admits reports whether a player would be let in now with the proof that a browser subscribed with. If not, it gets no push.
	Admits func(player, proof string) bool
	// Place gives a room as a player is told of it, if they have a place there.
	Place func(ctx context.Context, room, player string) (place protocol.Place, has bool, err error)
	// Awaits gives a tournament's name, whether it is running with this player in it, and whether they follow it on any node.
	Awaits func(tournament, player string) (name string, awaited, following bool, err error)
}

// Pushes is one node's part in Web Push.
type Pushes struct {
	cfg      Config
	key      *serverKey
	browsers browsers
	client   *posting.Client
}

// New has a node send pushes. The caller must close it, once the jobs have stopped.
func New(cfg Config) *Pushes {
	p := &Pushes{cfg: cfg, key: &serverKey{store: cfg.Store}, browsers: browsers{cfg.Store}, client: posting.NewClient(atOnce)}
	cfg.Jobs.Handle(jobKind, atOnce, p.try)
	return p
}

// Close hangs up on the push services.
func (p *Pushes) Close() { p.client.Close() }

// Key gives the public key that browsers subscribe with.
func (p *Pushes) Key() (string, error) {
	pair, err := p.key.get()
	return pair.Public, err
}

// Subscribe has a browser get this player's pushes from now on, and no other player's. It asks allow only about one that is new to them.
func (p *Pushes) Subscribe(player, proof string, s Subscription, allow func() error) error {
	if err := s.check(p.cfg.Services); err != nil {
		return err
	}
	return p.browsers.add(player, proof, s, allow)
}

// Unsubscribe drops the player's subscription with this endpoint, if they have one, or with "" all of theirs.
func (p *Pushes) Unsubscribe(player, endpoint string) error {
	return p.browsers.drop(player, func(b browser) bool { return endpoint == "" || b.Endpoint == endpoint })
}

// MatchEnded implements [features.Feature].
func (*Pushes) MatchEnded(features.Match) error { return nil }

// Erase implements [features.Feature]. A push that waits then has nowhere to go.
func (p *Pushes) Erase(_ context.Context, mark erasure.Mark) error {
	return p.browsers.drop(mark.Player, func(b browser) bool { return b.At <= mark.At })
}

// Export implements [features.Feature]. It leaves out the browsers' keys, which are secret.
func (p *Pushes) Export(_ context.Context, to *features.Export) error {
	own, err := p.browsers.of(to.Player)
	if len(own) == 0 {
		return err
	}
	type exported struct {
		Endpoint string `json:"endpoint"`
		Language string `json:"language,omitempty"`
		At       int64  `json:"at"`
	}
	var list []exported
	for _, b := range own {
		list = append(list, exported{b.Endpoint, b.Language, b.At})
	}
	return to.Field("push", list)
}
