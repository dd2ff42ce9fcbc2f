package client

import (
	"encoding/json"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/protocol"
)

// receive takes in a frame, and gives the reply if it is one. A frame that cannot be read ends the client.
func (c *Client[V, M]) receive(s *socket, frame []byte) *reply {
	head, err := headOf(frame)
	answer := &reply{}
	message := newMessage[V, M](head.Type)
	if message != nil {
		err = json.Unmarshal(frame, message)
	} else if head.ID != nil {
		err = json.Unmarshal(frame, &answer.OK)
	}
	if err != nil {
		c.end(fmt.Errorf("cannot read a %q message: %w", head.Type, err))
		return nil
	}
	refused, _ := message.(*protocol.Error)
	if refused != nil && head.ID != nil {
		answer.refusal = refused
	} else if message != nil {
		c.heard(message)
		c.news.add(message)
	}
	if head.ID != nil {
		return answer
	}
	if refused != nil && refused.Code == "unavailable" && c.backOff() == nil {
		c.posts.repeatOn(s.ws)
	}
	return nil
}

// head says what a frame is. Only a reply has an ID.
type head struct {
	Type string
	ID   *string
}

// headOf spares a state, the longest and commonest frame, from being decoded twice.
func headOf(frame []byte) (h head, err error) {
	if gjson.GetBytes(frame, "type").Str == "state" {
		return head{Type: "state"}, nil
	}
	err = json.Unmarshal(frame, &h)
	return h, err
}

// newMessage gives nil for an ok, a pong, and any type that a later release adds.
func newMessage[V, M any](kind string) protocol.Message {
	switch kind {
	case "welcome":
		return new(protocol.Welcome)
	case "state":
		return new(protocol.State[V, M])
	case "chat":
		return new(protocol.Chat)
	case "left":
		return new(protocol.Left)
	case "lobby":
		return new(protocol.Lobby)
	case "lobby_changes":
		return new(protocol.LobbyChanges)
	case "places":
		return new(protocol.Places)
	case "tournament":
		return new(protocol.Tournament)
	case "player":
		return new(protocol.Renamed)
	case "linked":
		return new(protocol.Linked)
	case "site":
		return new(protocol.Site)
	case "erased":
		return new(protocol.Erased)
	case "error":
		return new(protocol.Error)
	}
	return nil
}
