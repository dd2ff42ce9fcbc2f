package hub

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/limits"
)

// Config describes a server. Only Games is required.
//
// Offer, SiteName, Chat, Keep and NoGuests are [Settings] too. The owner can change one that is left unset here, and no other.
type Config struct {
	// Games are offered in this order.
	Games []*games.Game
	// Offer, if given, has the ids of the only games to offer, in order. Rooms and records of the others still open.
	Offer []string
	// SiteName stands in place of "Parlor" on the page and in link previews.
	SiteName string
	// PrivacyURL is linked from every page. It starts with https://, http:// or /.
	PrivacyURL string
	// Language is for a visitor whose browser asks for none that the site has. The default is "en".
	Language string
	// Page is a directory that may hold site.css, logo.svg or logo.png, and lang/xx.json. It is read once.
	Page string
	// HideOnline keeps the names of those who are online out of the lobby.
	HideOnline bool
	// Dev is for writing a game: the directory to search for its board's files. It lets
	// a visitor see stacks and hidden cards, so requests from other machines are refused.
	Dev string

	// Data is the directory of the embedded store, which is used when there is
	// no Redis. The default is "parlor" in the user's data directory, or, unless
	// that holds a store, the STATE_DIRECTORY that systemd provides.
	Data string
	// BackupDir, if given, gets a backup of the embedded store each day. The last 7 are kept.
	BackupDir string
	// Redis is the URL of the Redis that joins this node to others.
	Redis string
	// RedisPrefix starts every key. The default is "parlor".
	RedisPrefix string
	// RedisRoots has the authorities to trust for TLS, in place of the system's.
	RedisRoots *x509.CertPool
	// RedisCertificate is shown to a Redis that asks its clients for one.
	RedisCertificate *tls.Certificate
	// RedisMayForget allows a Redis that may evict keys, or that has neither an append-only file nor a replica.
	RedisMayForget bool
	// Keep is how long records and standings are kept. The default is for ever, and so is a negative one, which the owner cannot change.
	Keep time.Duration
	// OnFailure is called once, on a goroutine of its own, if the data directory can take no
	// more writes. The hub then fails /readyz and refuses moves: close it, and open another.
	OnFailure func(error)

	// Chat is the most that any room allows: "on", which is the default, "phrases" or "off".
	Chat string

	// Origins lists the other sites whose pages may connect, such as "https://example.com".
	Origins []string
	// FrameOrigins lists the other sites whose pages may show the page in a frame, such as "https://example.com".
	FrameOrigins []string
	// TrustedProxies lists the addresses or CIDR ranges whose X-Forwarded-* headers are believed.
	TrustedProxies []string
	Limits         Limits

	// Identify replaces tokens with a site's own log-in. It is given the request
	// that opens a connection, which an error refuses with 403, unless its hello could bring an auth.
	Identify func(*http.Request) (Player, error)
	// JWT lets a hello bring a token from the site's own log-in, as auth.
	JWT JWT
	// Authenticate checks any other kind of auth, in place of JWT. An error refuses it with bad_auth.
	// It must return once ctx ends, after 4 s; an error is then unavailable, and the client tries again.
	Authenticate func(ctx context.Context, auth string) (Player, error)
	// NoGuests refuses a hello without auth, and shows lists of people, rooms and results only to those who log in.
	NoGuests bool
	// Guests keeps the owner from making the site one for members only. NoGuests wins over it.
	Guests bool
	// LoginURL is where the page sends a visitor who must log in.
	LoginURL string

	// AdminToken opens the routes under /admin to requests that bear it.
	AdminToken string
	// ReadsReports says that the program reads [Hub.Reports]. The page offers Report only with this or an AdminToken.
	ReadsReports bool
	// OnEnd is told of each match that ends, on some node, at least once and through restarts.
	// After an error it is tried again, for a day. It never delays a move.
	OnEnd func(context.Context, Ending) error
	// WebhookURL is posted events as Standard Webhooks, signed with WebhookSecret, which starts with "whsec_".
	WebhookURL, WebhookSecret string
	// PushOrigins lists the push services to post to beside the browsers' own, such as "https://push.example.com".
	PushOrigins []string

	// Version is what the owner's page calls this program's version. The default is that of its Go module.
	Version string
	// Log receives the server's log. By default errors go to standard error, and the rest is dropped.
	Log *zerolog.Logger
	// Metrics, if given, has the server's metrics registered with it.
	Metrics prometheus.Registerer
}

// JWT says which tokens to believe. It takes Secret, KeysURL or both.
type JWT struct {
	// Secret checks tokens that are signed with HS256, HS384 or HS512. It has 32 bytes or more.
	// White space around it is not part of it.
	Secret string
	// KeysURL serves the key set for the RS, PS and ES algorithms and EdDSA. It needs Issuer or Audience.
	KeysURL string
	// Issuer and Audience, where given, must match a token's claims. Without Audience, a token must have no aud.
	Issuer, Audience string
}

// Player is someone whom the site knows.
type Player struct {
	// ID is shown to everyone. It has 1 to 64 ASCII letters, digits and any of _ . : @ | + -
	// or, as from a JWT, it is "u:" and 1 to 255 characters with no space or control character.
	ID string
	// Name is shortened if it is too long. If it is empty, the player chooses one.
	Name string
}

// Limits bounds what clients can take. A field that is 0 has its default, and
// one that is negative is no limit. docs/limits.md lists them all.
type Limits struct {
	// Rate is the messages a second for one connection. If it is negative, every rate limit is off.
	Rate int
	// Conns is the connections to this node. The default is what the limit on open files allows.
	Conns int
	// ConnsPerIP is the connections to this node from one address, or one IPv6 /64.
	// The default is four for each of PeoplePerAddress.
	ConnsPerIP int
	// ConnsPerPlayer is one player's connections to this node.
	ConnsPerPlayer int
	// RoomsPerPlayer is the rooms in which one player has a seat.
	RoomsPerPlayer int
	// Spectators is the spectators in one room.
	Spectators int
	// PeoplePerAddress scales every limit on an address to so many people, who arrive in the same minute.
	PeoplePerAddress int
}

// DefaultLimits gives the limits of a server that sets none.
func DefaultLimits() Limits {
	const people = 300
	return Limits{
		Rate: 20, Conns: limits.ConnsByOpenFiles(), ConnsPerIP: limits.ConnsEach * people, ConnsPerPlayer: 64, RoomsPerPlayer: 200, Spectators: 20_000,
		PeoplePerAddress: people,
	}
}

// resolved fills in the defaults, and has 0 for no limit.
func (l Limits) resolved() Limits {
	d := DefaultLimits()
	or := func(given, otherwise int) int { return max(0, cmp.Or(given, otherwise)) }
	people := or(l.PeoplePerAddress, d.PeoplePerAddress)
	return Limits{
		or(l.Rate, d.Rate), or(l.Conns, d.Conns), or(l.ConnsPerIP, limits.ConnsEach*people),
		or(l.ConnsPerPlayer, d.ConnsPerPlayer), or(l.RoomsPerPlayer, d.RoomsPerPlayer), or(l.Spectators, d.Spectators), people,
	}
}

// ConfigError says which field of a [Config] kept a hub from opening.
type ConfigError struct {
	Field string
	Err   error
}

func (e *ConfigError) Error() string { return "hub: Config." + e.Field + ": " + e.Err.Error() }
func (e *ConfigError) Unwrap() error { return e.Err }
