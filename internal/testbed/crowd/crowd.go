// Package crowd keeps many matches going while a test breaks things, notes all
// that the players are told, and then holds the records to it.
package crowd

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// Config describes a crowd.
type Config struct {
	// Sites are the nodes. The tables take every pair of them in turn as their
	// players' homes, and a player who is cut off tries the others.
	Sites  []testbed.Site
	Tables int
	// Think is twice the mean of a player's wait before a move.
	Think time.Duration
	// Restless tables move to a new room, as new players, after every other match or so.
	Restless bool
	// Chess has a third of the rooms play chess with banks.
	Chess bool
	// Histories has the audit check each player's own history.
	Histories bool
	Seed      uint64
}

// Crowd is a number of tables, each with two players and a spectator.
type Crowd struct {
	// Set once.
	t      testing.TB
	config Config
	tables []*table
	ledger *ledger
	cancel context.CancelFunc

	playing sync.WaitGroup
	closing atomic.Bool
}

// Start returns once every table has made a move.
func Start(t testing.TB, config Config) *Crowd {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	c := &Crowd{t: t, config: config, ledger: newLedger(), cancel: cancel}
	t.Cleanup(c.playing.Wait)
	for i := range config.Tables {
		nodes := len(config.Sites)
		tb := &table{
			crowd: c,
			homes: [2]int{i % nodes, i / nodes % nodes},
			rng:   rand.New(rand.NewPCG(config.Seed, uint64(i))),
		}
		c.tables = append(c.tables, tb)
		c.playing.Go(func() { tb.run(ctx) })
	}
	c.AwaitMoves(Everyone)
	c.LongestPause(Everyone)
	return c
}

// Who picks tables by the indexes of their players' home nodes.
type Who func(homes [2]int) bool

// Everyone picks every table.
func Everyone([2]int) bool { return true }

// On picks the tables with a player on a node.
func On(node int) Who { return func(homes [2]int) bool { return homes[0] == node || homes[1] == node } }

// Off picks the tables with no player on a node.
func Off(node int) Who { return func(homes [2]int) bool { return !On(node)(homes) } }

// AwaitMoves waits until each table has had a move accepted that was sent after the call.
func (c *Crowd) AwaitMoves(who Who) {
	c.t.Helper()
	start := time.Now()
	for _, tb := range c.tables {
		if who(tb.homes) {
			testbed.Eventually(c.t, "a move at every table", func() bool {
				if problems := c.ledger.problemsSoFar(); len(problems) > 0 {
					c.t.Fatal(problems[0])
				}
				return tb.movedSince(start)
			})
		}
	}
}

// LongestPause gives the longest that a table has gone between two moves, its
// thinking included, and starts those tables' measurements afresh.
func (c *Crowd) LongestPause(who Who) (longest testbed.Span) {
	for _, tb := range c.tables {
		if !who(tb.homes) {
			continue
		}
		if pause := tb.takePause(); pause.Length() > longest.Length() {
			longest = pause
		}
	}
	return longest
}

// ExcuseRecords says that the store has just lost writes, so that a match
// which is already over may have no record.
func (c *Crowd) ExcuseRecords() { c.ledger.excuse(time.Now()) }

// Report is the result of an audit.
type Report struct {
	Moves, Matches int
	Problems       []string
}

// Audit lets every running match end, and checks its record, as site gives
// it, against all that the players were told.
func (c *Crowd) Audit(site testbed.Site) Report {
	c.closing.Store(true)
	giveUp := time.AfterFunc(2*testbed.Patience, c.cancel)
	defer giveUp.Stop()
	c.playing.Wait()
	if c.config.Histories {
		c.ledger.auditHistories(site)
	}
	return c.ledger.audit(site)
}

// Finish is an Audit that must find nothing.
func (c *Crowd) Finish(site testbed.Site) Report {
	c.t.Helper()
	report := c.Audit(site)
	for _, problem := range report.Problems[:min(10, len(report.Problems))] {
		c.t.Error(problem)
	}
	if len(report.Problems) > 0 {
		c.t.Fatalf("%d problems in %d matches", len(report.Problems), report.Matches)
	}
	return report
}
