package push

import (
	"context"
	"fmt"
	"strings"

	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
)

// maxText is the most characters in a title or a body. However JSON spells them, both then fit in a record.
const maxText = 140

// occasion is what a notice is about, as things stand now.
type occasion struct {
	// holds is false once the player has moved, the challenge is gone or the tournament is over.
	holds bool
	// open is true if the player has the room or the tournament open.
	open bool
	// accepted is true while a match waits for the player who asked for it.
	accepted bool
	game     string
	// name is that of the opponents, the challenger or the tournament.
	name string
}

func (p *Pushes) occasionOf(ctx context.Context, w *waiting, player string) (o occasion, err error) {
	if w.Type == protocol.NoticeStarting {
		o.name, o.holds, o.open, err = p.cfg.Awaits(w.Tournament, player)
		return o, err
	}
	place, has, err := p.cfg.Place(ctx, w.Room, player)
	if err != nil || !has {
		return o, err
	}
	o = occasion{open: place.Attended, accepted: place.Phase == "waiting", game: place.Game}
	switch {
	case w.Type == protocol.NoticeTurn && place.YourTurn:
		var names []string
		for _, other := range place.With {
			if !other.Bot {
				names = append(names, other.Name)
			}
		}
		o.holds, o.name = true, strings.Join(names, ", ")
	case w.Type == protocol.NoticeInvited && place.Invited && place.From != nil:
		o.holds, o.name = true, place.From.Name
	}
	return o, nil
}

// message is what the service worker gets.
type message struct {
	Type       string `json:"type"`
	Room       string `json:"room,omitempty"`
	Tournament string `json:"tournament,omitempty"`
	Title      string `json:"title"`
	Body       string `json:"body,omitempty"`
}

// wording says texts in one language, with the holes {game} and {name}.
type wording struct {
	cfg        *Config
	language   string
	game, name string
}

// T is named as in the page's template, by which the catalogues' check finds its texts.
func (w wording) T(text string) string {
	return w.cfg.Say(w.language, "", text, map[string]string{"game": w.game, "name": w.name})
}

func (p *Pushes) compose(w *waiting, o occasion, language string) []byte {
	say := wording{&p.cfg, language, o.game, o.name}
	if game := p.cfg.Games.Game(o.game); game != nil {
		say.game = p.cfg.Say(language, o.game, engine.Of(game).Info().Title, nil)
	}
	var title, body string
	switch {
	case w.Type == protocol.NoticeTurn && o.accepted:
		title, body = say.T("{name} has accepted your challenge"), say.game
	case w.Type == protocol.NoticeTurn:
		title, body = say.T("{game}: it is your turn"), o.name
	case w.Type == protocol.NoticeInvited:
		title, body = say.T("{name} challenges you"), say.game
	case w.Type == protocol.NoticeStarting:
		title, body = say.T("Your tournament has started"), o.name
	}
	return protocol.Encode(message{w.Type, w.Room, w.Tournament, fmt.Sprintf("%.*s", maxText, title), fmt.Sprintf("%.*s", maxText, body)})
}
