package session

import (
	"encoding/json"
	"errors"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
)

// linkTopic has each link code that has been used up.
const linkTopic = "link"

type usedLink struct {
	Player string `json:"player"`
	Code   string `json:"code"`
}

// redeemed is a hello's link code, if it has one.
type redeemed struct {
	name string // the player's, when the code was made
	use  func() error
}

// redeem puts the token of a link's player in the request. A wrong code counts as a wrong room code does.
func (s *session) redeem(request *protocol.Request, member protocol.Player) (redeemed, error) {
	switch {
	case request.Link == nil:
		return redeemed{use: func() error { return nil }}, nil
	case request.Name != "" || request.Token != "" || member.ID != "":
		return redeemed{}, protocol.BadLink.Englishf("a hello with a link has no name, token or log-in of its own")
	}
	if err := s.address.MayGuessLink(); err != nil {
		return redeemed{}, err
	}
	who, use, err := s.server.cfg.Players.Redeem(*request.Link)
	if errors.Is(err, players.ErrBadLink) {
		s.address.CountWrongLink()
	}
	request.Token = who.Token
	useAndTell := func() error {
		if err := use(); err != nil {
			return err
		}
		code, _ := protocol.ParseLinkCode(*request.Link)
		s.server.cfg.Store.Publish(linkTopic, protocol.Encode(usedLink{auth.GuestID(who.Token), code}))
		return nil
	}
	return redeemed{who.Name, useAndTell}, err
}

func (srv *Server) hearLink(message []byte) {
	var used usedLink
	if json.Unmarshal(message, &used) != nil {
		return
	}
	for _, s := range srv.online.sessions(used.Player) {
		if s.greeted() { // the connection that has used the code has no welcome yet
			s.Send(protocol.Encode(protocol.Linked{Type: "linked", Code: used.Code}))
		}
	}
}

// Link implements [protocol.Session].
func (s *session) Link(request *protocol.Request) error {
	if s.token == "" {
		return protocol.Forbidden.Errorf("you are logged in to this site; log in on the other device too")
	}
	if err := s.address.AllowLink(); err != nil {
		return err
	}
	if err := s.server.cfg.Players.Rename(s.player, s.greetedAt); err != nil {
		return err
	}
	code, err := s.server.cfg.Players.Link(s.player.ID, players.Identity{Token: s.token, Name: s.player.Name})
	if err == nil {
		s.reply(protocol.OK{Type: "ok", ID: request.ID, Code: code})
	}
	return err
}
