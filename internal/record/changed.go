package record

import (
	"fmt"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// withLikelyCause is for a record that departs from its replay. It passes nil on.
func (r *Record) withLikelyCause(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w. Unless the record was edited, the rules or a word list of %s have probably changed since, with no new Version", err, r.Game)
}

// checkLastView sees that a replay has come to the end that the record states, if it states one.
func (r *Record) checkLastView(match *engine.Match) error {
	if r.View == nil {
		return nil
	}
	return differ("view", generic(r.View), generic(engine.Must(match.View(games.Spectator))))
}
