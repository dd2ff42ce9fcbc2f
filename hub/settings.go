package hub

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/api"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/languages"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/push"
	"github.com/parlor/parlor/internal/router"
	stored "github.com/parlor/parlor/internal/settings"
	"github.com/parlor/parlor/internal/web"
	"github.com/parlor/parlor/internal/webhooks"
)

const (
	// manyVariants is more than a game lists unless they differ in their seats.
	manyVariants = 256
)

// settings is a Config that has been checked, with all that can be made of it before the store is open.
type settings struct {
	Config
	log    zerolog.Logger
	limits Limits // with 0 for no limit

	catalog    *catalog.Catalog
	stored     *stored.Settings
	proxies    limits.Proxies
	origins    auth.Origins
	frames     router.Frames
	services   push.Services
	accounts   *auth.Accounts
	adminToken auth.AdminToken
	dev        *api.Dev // nil without Config.Dev
	site       *web.Site
	webhook    *webhooks.Endpoint // nil without Config.WebhookURL
}

// readConfig starts nothing, so a mistake in a Config leaves nothing to close.
func readConfig(cfg Config) (*settings, error) {
	s := &settings{Config: cfg, log: logs.Default(), limits: cfg.Limits.resolved()}
	if cfg.Log != nil {
		s.log = *cfg.Log
	}
	for _, read := range []func() error{s.readGames, s.readFixed, s.readNetwork, s.readLogIns, s.readSite, s.readPage, s.readWebhook, s.readBackupDir} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// blame names the field of the Config behind an error, if there is an error.
func blame(field string, err error) error {
	if err == nil {
		return nil
	}
	return &ConfigError{field, err}
}

func (s *settings) readGames() error {
	if err := catalog.Check(s.Games); err != nil {
		return blame("Games", err)
	}
	for _, game := range s.Games {
		if info := engine.Of(game).Info(); len(info.Variants) > manyVariants {
			s.log.Warn().Str("game", info.ID).Int("variants", len(info.Variants)).
				Msg("every visitor loads each combination of the options that change this game's seats; let fewer of them do so")
		}
	}
	s.catalog = catalog.New(s.Games)
	return nil
}

func (s *settings) readNetwork() (err error) {
	s.proxies, err = limits.ParseProxies(s.TrustedProxies)
	if err != nil {
		return blame("TrustedProxies", err)
	}
	s.frames, err = router.NewFrames(s.FrameOrigins)
	if err != nil {
		return blame("FrameOrigins", err)
	}
	s.services, err = push.NewServices(s.PushOrigins)
	if err != nil {
		return blame("PushOrigins", err)
	}
	s.origins, err = auth.NewOrigins(s.Origins, s.proxies)
	return blame("Origins", err)
}

func (s *settings) readLogIns() (err error) {
	logIn := auth.Config{JWT: auth.JWT(s.JWT), LoginURL: s.LoginURL, HasOwner: s.AdminToken != "", Log: s.log}
	logIn.NoGuests = s.stored.MembersOnly
	if s.Identify != nil {
		logIn.Identify = func(r *http.Request) (protocol.Player, error) { return asPlayer(s.Identify(r)) }
	}
	if s.Authenticate != nil {
		logIn.Authenticate = func(ctx context.Context, given string) (protocol.Player, error) {
			return asPlayer(s.Authenticate(ctx, given))
		}
	}
	if field, err := logIn.Check(); err != nil {
		return blame(field, err)
	}
	s.accounts = auth.New(logIn)
	s.adminToken, err = auth.NewAdminToken(s.AdminToken)
	return blame("AdminToken", err)
}

func asPlayer(member Player, err error) (protocol.Player, error) {
	return protocol.Player{ID: member.ID, Name: member.Name}, err
}

func (s *settings) readSite() (err error) {
	site := web.Config{Games: s.catalog.All(), Log: s.log}
	site.Login = s.login
	site.PrivacyURL = strings.TrimSpace(s.PrivacyURL)
	if site.PrivacyURL != "" && !web.IsLink(site.PrivacyURL) {
		return blame("PrivacyURL", fmt.Errorf("it must start with https://, http:// or /, not %.100q", site.PrivacyURL))
	}
	if s.Dev != "" {
		site.Disk, err = web.FindBoards(s.Dev, s.catalog.All(), s.log)
		if err != nil {
			return blame("Dev", err)
		}
		s.dev = api.NewDev(site.Disk)
	}
	s.site, err = web.New(site)
	return blame("Games", err)
}

// login says who may play just now.
func (s *settings) login() web.Login {
	a := s.accounts
	login := web.Login{URL: strings.TrimSpace(s.LoginURL), ByAuth: a.TakesAuth(), ByCookie: a.TakesCookie(), Guests: a.HasGuests()}
	login.Keys = a.HasMembers() || !login.Guests && !login.ByAuth && !login.ByCookie
	return login
}

func (s *settings) readPage() error {
	if s.Page != "" {
		if err := s.site.AddFolder(s.Page); err != nil {
			return blame("Page", err)
		}
	}
	return blame("Language", s.site.SetLanguage(cmp.Or(s.Language, languages.English)))
}

func (s *settings) readWebhook() error {
	if s.WebhookURL == "" && s.WebhookSecret == "" {
		return nil
	}
	address, err := webhooks.ParseURL(s.WebhookURL)
	if err != nil {
		return blame("WebhookURL", err)
	}
	secret, err := webhooks.ParseSecret(s.WebhookSecret)
	if err != nil {
		return blame("WebhookSecret", err)
	}
	s.webhook = webhooks.NewEndpoint(address, secret)
	return nil
}
