package rooms

import (
	"time"

	"github.com/parlor/parlor/rooms/internal/table"
)

// thinkAfter is how long other nodes leave the computer's move to the node that stored the entry before it.
const thinkAfter = 3 * time.Second

// computer runs a table's computer off the room's goroutine, once for each move.
type computer struct {
	// player belongs to the goroutine that answers, while there is one.
	player *table.Computer

	question      *table.Question // nil unless one has been asked
	answer        *table.Event    // nil until it has come
	leftToAnother bool
}

func (c *computer) busy() bool { return c.question != nil || c.leftToAnother }

// computerMove gives the computer's move if it has come, and otherwise asks for it if it is time.
func (r *room) computerMove() *table.Event {
	c := &r.computer
	switch {
	case c.question != nil && c.answer == nil:
		return nil
	case c.question != nil && r.table.Awaits(c.question):
		return r.table.Accept(c.answer)
	}
	question := r.table.Question()
	c.question, c.answer = nil, nil
	c.leftToAnother = question != nil && !r.journal.Wrote() && r.presence.shared() && -r.until(r.journal.Last().At) < thinkAfter
	if question != nil && !c.leftToAnother {
		r.ask(question)
	}
	return nil
}

func (r *room) ask(question *table.Question) {
	c := &r.computer
	if c.question = question; c.player == nil {
		c.player = &table.Computer{}
	}
	player := c.player
	r.house.running.Go(func() {
		answer, err := player.Answer(question)
		r.inbox.post(task{do: func() error { c.answer = answer; return err }})
	})
}
