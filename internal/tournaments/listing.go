package tournaments

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// The public tournaments are lines of one index, soonest first. A line only points to its tournament, which has the last word.
// Every director keeps its own line in place, and a reader removes the lines that have been left behind.

const (
	publicIndex = "upcoming"
	// maxListings is how many tournaments the lobby has. It asks the directors of maxLookedAt, chosen from the first maxPublicLines.
	maxListings, maxLookedAt, maxPublicLines = 20, 100, 2000
	// hostsShare is how many places one host has while others wait.
	hostsShare = 3
	// overdueAfter is how long after its start a tournament with too few players keeps its place.
	overdueAfter = 30 * time.Minute
	// listWithin is how long the lobby waits for all the directors together.
	listWithin = time.Second
)

func publicLines(text string) []store.Line {
	if text == "" {
		return nil
	}
	return []store.Line{{Index: publicIndex, Text: text, Life: 2 * journal.LongLife}}
}

// publicLine is empty if the tournament is not for the lobby, as it is not once its host has been erased.
func (t *tournament) publicLine() string {
	if !t.Public || t.Phase == finished || t.Host == "" {
		return ""
	}
	return store.Stamp(cmp.Or(t.Starts, t.Created)) + t.Code + " " + documents.Alias(t.Host)
}

// list brings the tournament's line up to date.
func (d *director) list() error {
	line := d.state.publicLine()
	if line == d.listed {
		return nil
	}
	err := d.all.cfg.Store.Write(store.Batch{Remove: publicLines(d.listed), Add: publicLines(line), Lazy: true})
	if err == nil {
		d.listed = line
	}
	return err
}

// hostIn gives the alias of a line's host.
func hostIn(line string) string { return line[strings.LastIndexByte(line, ' ')+1:] }

// inTurn puts each host's soonest lines first, up to their share. Then the hosts take turns.
func inTurn(lines []string) []string {
	counts, turns := map[string]int{}, map[string]int{}
	for _, line := range lines {
		counts[hostIn(line)]++
		turns[line] = max(counts[hostIn(line)], hostsShare)
	}
	slices.SortStableFunc(lines, func(a, b string) int { return turns[a] - turns[b] })
	return lines
}

// sighting is what a director says of its line. It is zero if the line is not its own.
type sighting struct {
	protocol.TournamentListing
	line, host string
	overdue    bool
}

// Listings gives the public tournaments that are open or running, soonest first, and then in any spare places those that are overdue.
// It leaves out those of a banned host, or of a game that is not offered.
func (all *Tournaments) Listings(banned, offered func(string) bool) ([]protocol.TournamentListing, error) {
	lines, err := all.cfg.Store.Lines(publicIndex, store.Range{Limit: maxPublicLines})
	ctx, cancel := context.WithTimeout(context.Background(), listWithin)
	defer cancel()
	var timely, overdue []sighting
	lines = inTurn(lines)
	for looked := 0; len(lines) > 0 && looked < maxLookedAt && len(timely) < maxListings && ctx.Err() == nil; looked++ {
		seen := all.lookAt(ctx, lines[0])
		lines = lines[1:]
		switch {
		case seen.line == "":
		case banned(seen.host):
			lines = slices.DeleteFunc(lines, func(line string) bool { return hostIn(line) == hostIn(seen.line) })
		case !offered(seen.Game):
		case seen.overdue:
			overdue = append(overdue, seen)
		default:
			timely = append(timely, seen)
		}
	}
	slices.SortFunc(timely, func(a, b sighting) int { return strings.Compare(a.line, b.line) })
	listings := []protocol.TournamentListing{}
	for _, seen := range slices.Concat(timely, overdue) {
		listings = append(listings, seen.TournamentListing)
	}
	return listings[:min(len(listings), maxListings)], err
}

func (all *Tournaments) lookAt(ctx context.Context, line string) sighting {
	found := make(chan sighting, 1)
	_ = all.directors.Do(ctx, codeIn(line), func(d *director) error { // one tournament's failure is no reason to hide the others
		current, err := d.checkLine(line)
		if t := &d.state; current {
			found <- sighting{t.listing(), line, t.Host, t.isOverdue(d.journal.Now())}
		}
		return err
	})
	if len(found) == 0 {
		return sighting{}
	}
	return <-found
}

// isOverdue is true of a tournament that still lacks players long after its start.
func (t *tournament) isOverdue(now int64) bool {
	return t.Phase == open && t.Starts != 0 && t.beginsAt() == 0 && now >= t.Starts+overdueAfter.Milliseconds()
}

// checkLine reports whether a line is the tournament's, and removes one that is not.
func (d *director) checkLine(line string) (current bool, err error) {
	if d.state.publicLine() != line {
		d.journal.ReadAgain() // another node may only just have written the line
	}
	if err = d.catchUp(); err != nil && !errors.Is(err, errNotFound) {
		return false, err
	}
	// The lobby must not keep a forgotten tournament in memory beyond its journal's life.
	alive := err == nil && d.journal.Now()-d.journal.Last().At < machine{d}.Life(nil).Milliseconds()
	if alive && d.state.publicLine() == line {
		d.shell.Use()
		return true, nil
	}
	return false, cmp.Or(d.all.cfg.Store.Write(store.Batch{Remove: publicLines(line), Lazy: true}), err)
}

func (t *tournament) listing() protocol.TournamentListing {
	return protocol.TournamentListing{
		Tournament: t.Code, Name: t.Name, Game: t.Terms.Game, Format: t.Format, Phase: t.Phase,
		Entered: len(t.Entrants), Minutes: t.Minutes, Starts: t.Starts, Rated: t.Terms.Rated,
	}
}
