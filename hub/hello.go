package hub

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"regexp"

	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
)

var (
	validToken    = regexp.MustCompile(`^[A-Z2-7]{26,64}$`) // as rand.Text makes them
	validPlayerID = protocol.PlayerID
)

// features lists the additions to the protocol that this server has.
var features = []string{"hosts", "clocks", "offers", "scores", "players", "ratings", "tournaments"}

// Hello implements [protocol.Session].
func (s *session) Hello(request *protocol.Request) (err error) {
	if s.greeted {
		return protocol.BadRequest.Errorf("this connection has said hello already")
	}
	account, err := s.account(request.Auth)
	if err != nil {
		return err
	}
	useLink := func() error { return nil }
	if request.Link != nil {
		if useLink, err = s.redeem(request, account); err != nil {
			return err
		}
	}
	welcome := protocol.Welcome{
		Type: "welcome", ID: request.ID, Protocol: protocol.Version,
		Player: account, Rooms: []string{}, LANURL: s.lanURL, Build: s.hub.welcomeBuild(), Chat: s.hub.chat, Features: features,
	}
	if account.ID == "" && request.Name == "" {
		return protocol.BadRequest.Errorf("the field name must be given")
	}
	if welcome.Player.Name, err = protocol.ParseName(cmp.Or(account.Name, request.Name)); err != nil {
		return err
	}
	if account.ID == "" {
		welcome.Token = cmp.Or(request.Token, rand.Text())
		if !validToken.MatchString(welcome.Token) {
			return protocol.BadToken.Errorf("that token is not one that a server gave out; say hello without one to get a new one")
		}
		welcome.Player.ID = playerID(welcome.Token)
	}
	if err := s.checkBans(welcome.Player.ID); err != nil {
		return err
	}
	if isNew := account.ID == "" && request.Token == ""; !isNew {
		seated, err := s.seated(welcome.Player)
		if err != nil {
			return err
		}
		welcome.Rooms = append(welcome.Rooms, seated...)
		_ = s.hub.players.Greeted(welcome.Player, len(seated) > 0) // the next hello makes up for a failure
	}
	if err := s.hub.arrive(welcome.Player); err != nil {
		return err
	}
	if err := useLink(); err != nil { // last, so that a hello that is refused leaves the code good
		s.hub.depart(welcome.Player)
		return err
	}
	s.helloTimer.Stop()
	s.player, s.token, s.greeted = welcome.Player, welcome.Token, true
	s.welcomed.Store(new(s.player))
	s.reply(welcome)
	s.closeIfBanned() // meanwhile
	return nil
}

// redeem puts the name and token of a link's player in the request. A wrong code counts as a wrong room code does.
func (s *session) redeem(request *protocol.Request, account protocol.Player) (use func() error, err error) {
	if request.Name != "" || request.Token != "" || account.ID != "" {
		return nil, protocol.BadLink.Errorf("a hello with a link has no name, token or log-in of its own")
	}
	const nobody = "" // so all who send wrong links from an address share one player's allowance
	if err := s.address.mayGuess(nobody); err != nil {
		return nil, errManyBadLinks
	}
	who, use, err := s.hub.players.Redeem(*request.Link)
	if errors.Is(err, players.ErrBadLink) {
		s.address.miss(nobody)
	}
	request.Name, request.Token = who.Name, who.Token
	return use, err
}

// seated is charged to the address as one request. The house bounds its reads for the whole node.
func (s *session) seated(player protocol.Player) ([]string, error) {
	if !s.address.requests.Allow() {
		return nil, errManyFetches
	}
	s.helloTimer.Stop() // the wait is not the client's
	defer s.helloTimer.Reset(helloWithin)
	return s.hub.house.RoomsOf(s.open, player)
}

// playerID is a hash of the token, so that there is no table of sessions and a token is never stored.
func playerID(token string) string {
	sum := sha256.Sum256([]byte(token))
	return "p" + hex.EncodeToString(sum[:10])
}
