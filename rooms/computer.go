package rooms

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/table"
	"github.com/parlor/parlor/internal/thinkers"
)

// thinkAfter is how long other nodes leave the computer's move to the node that stored the entry before it.
const thinkAfter = 3 * time.Second

// computer runs a table's computer off the room's goroutine, once for each move.
type computer struct {
	// player belongs to the goroutine that answers, while there is one.
	player *table.Computer

	question      *table.Question // nil unless one has been asked
	answer        *table.Event    // nil until it has come
	withdraw      context.CancelFunc
	leftToAnother bool
}

func (c *computer) busy() bool { return c.question != nil || c.leftToAnother }

// computerMove gives the computer's move if it has come, and otherwise asks for it if it is time.
func (r *room) computerMove() *table.Event {
	c := &r.computer
	if c.question != nil {
		switch awaited, pause := r.table.Awaits(c.question), r.until(c.question.NotBefore); {
		case c.answer == nil && !awaited:
			c.withdraw()
			return nil
		case c.answer == nil:
			return nil
		case awaited && pause > 0:
			r.alarm.ringIn(pause)
			return nil
		case awaited && c.answer != withdrawn:
			return r.table.Accept(c.answer)
		}
	}
	question := r.table.Question()
	c.question, c.answer = nil, nil
	if c.leftToAnother = question != nil && r.anotherAnswers(question); question != nil && !c.leftToAnother {
		r.ask(question)
	}
	return nil
}

func (r *room) anotherAnswers(q *table.Question) bool {
	patience := thinkAfter
	if q.Thinks {
		patience += thinkers.Limit
	}
	return !r.journal.Wrote() && r.presence.shared() && -r.until(max(r.journal.Last().At, q.NotBefore)) < patience
}

// withdrawn is the answer to a question that was given up before the computer had done.
var withdrawn = &table.Event{}

func (r *room) ask(question *table.Question) {
	c := &r.computer
	if c.question = question; c.player == nil {
		c.player = &table.Computer{}
	}
	ctx, withdraw := context.WithCancel(r.house.open)
	player := c.player
	c.withdraw = withdraw
	r.house.running.Go(func() {
		defer withdraw()
		answer, err := player.Answer(ctx, question, r.house.thinkers, func(err error) {
			if ctx.Err() == nil {
				r.house.cfg.Log.Warn().Str("room", r.code).Err(err).Msg("a game's Think failed, so its computer makes a plain move")
			}
		})
		if ctx.Err() != nil {
			answer = withdrawn
		}
		if r.house.open.Err() == nil {
			r.inbox.post(task{do: func() error { c.answer = answer; return err }})
		}
	})
}
