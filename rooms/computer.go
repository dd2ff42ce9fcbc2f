package rooms

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/table"
	"github.com/parlor/parlor/internal/thinkers"
)

// thinkAfter is how long other nodes leave the computer's move to the node that stored the entry before it.
const thinkAfter = 3 * time.Second

func patienceFor(q *table.Question) time.Duration {
	if q.Thinks {
		return thinkAfter + thinkers.Limit
	}
	return thinkAfter
}

// withdrawn is the answer to a question that was given up before the computer had done.
var withdrawn = &table.Event{}

// computer runs a table's computer off the room's goroutine, once for each move.
type computer struct {
	// Set once.
	house *House
	shell *actor.Shell

	// player belongs to the goroutine that answers, while there is one.
	player *table.Computer

	question      *table.Question // nil unless one has been asked
	answer        *table.Event    // nil until it has come
	withdraw      context.CancelFunc
	leftToAnother bool
}

func (c *computer) thinking() bool { return c.question != nil }

// move gives the computer's move if it has come. Otherwise it asks for the move, unless that is left to another node.
func (c *computer) move(t *table.Table, anotherAnswers func(*table.Question) bool) *table.Event {
	if c.question != nil {
		switch awaited, pause := t.Awaits(c.question), c.shell.Until(c.question.NotBefore); {
		case c.answer == nil && !awaited:
			c.withdraw()
			return nil
		case c.answer == nil:
			return nil
		case awaited && pause > 0:
			c.shell.WakeIn(pause)
			return nil
		case awaited && c.answer != withdrawn:
			return t.Accept(c.answer)
		}
	}
	question := t.Question()
	c.question, c.answer = nil, nil
	c.leftToAnother = question != nil && anotherAnswers(question)
	if question != nil && !c.leftToAnother {
		c.ask(question)
	}
	return nil
}

func (c *computer) ask(question *table.Question) {
	if c.player == nil {
		c.player = &table.Computer{}
	}
	ctx, withdraw := context.WithCancel(context.Background())
	c.question, c.withdraw = question, withdraw
	player := c.player
	c.house.rooms.Go(func(open context.Context) {
		defer withdraw()
		defer context.AfterFunc(open, withdraw)()
		answer, err := player.Answer(ctx, question, c.house.thinkers, func(err error) {
			if ctx.Err() == nil {
				c.house.cfg.Log.Warn().Str("room", c.shell.Name()).Err(err).Msg("a game's Think failed, so its computer makes a plain move")
			}
		})
		if ctx.Err() != nil {
			answer = withdrawn
		}
		if open.Err() == nil {
			c.shell.Post(actor.Task{Do: func() error {
				c.answer = answer
				return err
			}})
		}
	})
}
