package hub

import (
	"time"

	"github.com/parlor/parlor/internal/players"
)

// pruner drops old results at intervals that suit how long they are kept, and as soon as that changes.
type pruner struct {
	// Set once.
	parts *parts
	keep  func() time.Duration

	// As of the last run.
	lastKeep time.Duration
	lastAt   time.Time
}

const pruneCheckEvery = time.Second

func (p *pruner) pruneIfDue() (err error) {
	keep := p.keep()
	if keep == p.lastKeep && time.Since(p.lastAt) < min(keep/10, time.Minute) {
		return nil
	}
	p.lastKeep, p.lastAt = keep, time.Now()
	for more := true; more && err == nil && !p.parts.gate.IsShut(); {
		more, err = p.parts.archive.Prune(players.Listing)
	}
	return err
}
