package session

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
)

// features lists the additions to the protocol that this server has.
var features = []string{"hosts", "clocks", "offers", "scores", "players", "ratings", "tournaments", "challenges", "push"}

func (srv *Server) features() []string {
	if srv.cfg.ReportsRead {
		return append(slices.Clip(features), "reports")
	}
	return features
}

const helloWithin = 10 * time.Second

var errNoHello = &protocol.Error{Code: protocol.HelloFirst, Message: "no hello within 10 seconds", Remedy: "a client must send hello as soon as it has connected"}

// greeting is what a session needs only until its welcome.
type greeting struct {
	timer *time.Timer
	// open ends when the socket closes.
	open context.Context
	shut context.CancelFunc
}

func (s *session) awaitHello() {
	g := &greeting{}
	g.open, g.shut = context.WithCancel(context.Background())
	g.timer = time.AfterFunc(helloWithin, func() {
		s.warnOfLimit(errNoHello)
		s.Close(protocol.ClosePolicy, errNoHello.Error())
	})
	s.greeting.Store(g)
}

func (s *session) greeted() bool { return s.greeting.Load() == nil }

// Hello implements [protocol.Session].
func (s *session) Hello(request *protocol.Request) (err error) {
	g := s.greeting.Load()
	if g == nil {
		return protocol.BadRequest.Englishf("this connection has said hello already")
	}
	cfg := &s.server.cfg
	s.logIn, err = cfg.Accounts.OfHello(g.open, s.player, request.Auth, s.address)
	if err != nil {
		return err
	}
	member := s.logIn.Player
	s.greetedAt, s.namedBySite = cfg.Store.Now(), member.Name != ""
	link, err := s.redeem(request, member)
	if err != nil {
		return err
	}
	site := s.server.site.Load()
	welcome := protocol.Welcome{
		Type: "welcome", ID: request.ID, Protocol: protocol.Version,
		Rooms: []string{}, LANURL: s.lanURL, Build: cfg.Build, Chat: site.Chat, SiteVersion: site.Version, Features: s.server.features(), NamedBySite: s.namedBySite,
	}
	welcome.Player, welcome.Token, err = playerOf(request, member)
	if err != nil {
		return err
	}
	if err := s.checkLogIn(welcome.Player.ID); err != nil {
		return err
	}
	if err := s.checkBans(welcome.Player.ID); err != nil {
		return err
	}
	if err := s.checkName(welcome.Player.Name); err != nil { // before it is stored
		return err
	}
	if isNew := member.ID == "" && request.Token == ""; !isNew {
		seated, err := s.seated(g, welcome.Player)
		if err != nil {
			return err
		}
		welcome.Rooms = append(welcome.Rooms, seated...)
		if welcome.Player.Name == "" {
			welcome.Player.Name, err = s.knownName(welcome.Player.ID, seated, link)
		} else {
			welcome.Player.Name, err = s.greetedAs(welcome.Player, seated)
		}
		if err := cmp.Or(err, s.checkName(welcome.Player.Name)); err != nil {
			return err
		}
	}
	if err := s.server.online.arrive(s, welcome.Player, request.Listed == nil || *request.Listed); err != nil {
		return err
	}
	if err := link.use(); err != nil { // last, so that a hello that is refused leaves the code good
		s.server.online.depart(s, welcome.Player)
		return err
	}
	g.timer.Stop()
	s.player, s.token = welcome.Player, welcome.Token
	s.greeting.Store(nil)
	s.welcomed.Store(new(s.player))
	s.reply(welcome)
	s.followSite(site)
	s.closeIfBanned() // a ban may have come since the check
	s.heedMembers()   // and so may a change to the members
	return nil
}

// playerOf gives the player who says a hello, and a guest's token. A member with no id stands for a guest.
// The name is empty if the hello leaves it to the server.
func playerOf(hello *protocol.Request, member protocol.Player) (player protocol.Player, token string, err error) {
	if member.ID == "" && hello.Name == "" && hello.Token == "" {
		return player, "", protocol.BadRequest.Englishf("the field name must be given")
	}
	if typed := cmp.Or(member.Name, hello.Name); typed != "" {
		player.Name, err = protocol.ParseName(typed)
	}
	if err != nil || member.ID != "" {
		return protocol.Player{ID: member.ID, Name: player.Name}, "", err
	}
	token = cmp.Or(hello.Token, auth.NewToken())
	if !auth.IsToken(token) {
		return player, "", protocol.BadToken.Englishf("that token is not one that a server gave out; say hello without one to get a new one")
	}
	player.ID = auth.GuestID(token)
	return player, token, nil
}

// knownName gives the name for a hello that has none: the stored one, or else that of a seat or of the link.
func (s *session) knownName(player string, seated []string, link redeemed) (string, error) {
	name, erased, err := s.server.cfg.Players.Name(player)
	if name == "" && len(seated) > 0 {
		name = s.server.cfg.House.NameIn(seated[0], player)
	}
	switch {
	case name != "" || err != nil:
		return name, err
	case link.name != "" && erased:
		return "", players.ErrBadLink
	case link.name != "":
		return link.name, nil
	}
	return "", &protocol.Error{Code: protocol.BadName, Message: "the server has no name for you; say hello with one", Erased: erased}
}

// seated is charged to the address as one request. The house bounds its reads for the whole node.
func (s *session) seated(g *greeting, player protocol.Player) ([]string, error) {
	if err := s.address.AllowRequest(); err != nil {
		return nil, err
	}
	g.timer.Stop() // the wait is not the client's
	defer g.timer.Reset(helloWithin)
	return s.server.cfg.House.RoomsOf(g.open, player)
}
