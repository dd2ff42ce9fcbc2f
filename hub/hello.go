package hub

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"regexp"
	"sync"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

var (
	validToken    = regexp.MustCompile(`^[A-Z2-7]{26,64}$`) // as rand.Text makes them
	validPlayerID = regexp.MustCompile(`^[\w.:@|+-]{1,64}$`)
)

// identify asks the host's own log-in, if there is one, who is connecting.
func (s *session) identify(r *http.Request) error {
	if s.hub.identify == nil {
		return nil
	}
	known, err := s.hub.identify(r)
	if err == nil && !validPlayerID.MatchString(known.ID) {
		s.hub.refusals.Error().Str("player", clip(known.ID)).Msg("Config.Identify gave an id that Player.ID does not allow")
	}
	if err != nil || !validPlayerID.MatchString(known.ID) {
		return protocol.Forbidden.Errorf("log in to this site first")
	}
	s.player = protocol.Player{ID: known.ID, Name: protocol.FitName(known.Name)}
	return nil
}

// features lists the additions to the protocol that this server has.
var features = []string{"hosts", "clocks", "offers", "scores"}

// Hello implements [protocol.Session].
func (s *session) Hello(request *protocol.Request) (err error) {
	if s.greeted {
		return protocol.BadRequest.Errorf("this connection has said hello already")
	}
	welcome := protocol.Welcome{
		Reply: protocol.Reply{Type: "welcome", ID: request.ID}, Protocol: protocol.Version,
		Player: s.player, Rooms: []string{}, LANURL: s.lanURL, Build: s.hub.welcomeBuild(), Chat: s.hub.chat, Features: features,
	}
	if s.player.ID == "" && request.Name == "" {
		return protocol.BadRequest.Errorf("the field name must be given")
	}
	if welcome.Player.Name, err = protocol.ParseName(cmp.Or(s.player.Name, request.Name)); err != nil {
		return err
	}
	if s.player.ID == "" {
		welcome.Token = cmp.Or(request.Token, rand.Text())
		if !validToken.MatchString(welcome.Token) {
			return protocol.BadToken.Errorf("that token did not come from a Parlor server; say hello without one to get a new one")
		}
		welcome.Player.ID = playerID(welcome.Token)
	}
	if isNew := s.player.ID == "" && request.Token == ""; !isNew {
		seated, err := s.seated(welcome.Player)
		if err != nil {
			return err
		}
		welcome.Rooms = append(welcome.Rooms, seated...)
	}
	if err := s.hub.arrive(welcome.Player); err != nil {
		return err
	}
	s.helloTimer.Stop()
	s.player, s.greeted = welcome.Player, true
	s.reply(welcome)
	return nil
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

// players counts each player's connections to this node.
type players struct {
	mu    sync.Mutex
	conns map[string]int
}

func (h *Hub) arrive(player protocol.Player) error {
	p := &h.players
	p.mu.Lock()
	defer p.mu.Unlock()
	if most := h.limits.ConnsPerPlayer; most > 0 && p.conns[player.ID] >= most {
		return protocol.RateLimited.Limitf("--max-conns-per-player raises the limit", "you have %d connections open, which is the most; close one first", most)
	}
	if p.conns == nil {
		p.conns = map[string]int{}
	}
	p.conns[player.ID]++
	h.store.Arrive(store.Player{ID: player.ID, Name: player.Name})
	return nil
}

func (h *Hub) depart(player protocol.Player) {
	p := &h.players
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conns[player.ID]--
	if p.conns[player.ID] == 0 {
		delete(p.conns, player.ID)
		h.store.Depart(player.ID)
	}
}
