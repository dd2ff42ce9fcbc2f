package crowd

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/testbed"
)

// ledger is all that a crowd has sent and been told.
type ledger struct {
	mu       sync.Mutex
	matches  map[string]*match
	history  map[moment]string          // what every viewer must agree on
	played   map[string]map[string]bool // by token: the matches in which that player moved
	moves    int
	excused  time.Time
	problems []string
}

type moment struct {
	room string
	seq  int
}

type match struct {
	room, commit string
	views        map[string]bool
	banks        map[int]int64 // by ply of chess: what its player was shown to have left
	sent         map[turn][]string
	accepted     map[turn]string
	lastTurn     time.Time // when a move was last sent for a turn that had none
}

// turn is a seat's nth move in a match.
type turn struct{ seat, nth int }

func newLedger() *ledger {
	return &ledger{matches: map[string]*match{}, history: map[moment]string{}, played: map[string]map[string]bool{}}
}

// public is the part of a view that all viewers share.
func public(view string) string { return gjson.Get(view, "[rolls,picked,rounds,scores,fen,san]").Raw }

func turnOf(state testbed.State) turn {
	seat := state.You.Seat
	rolls, rounds := state.Get(fmt.Sprintf("view.rolls.%d.#", seat)), state.Get("view.rounds.#")
	return turn{seat, int(rolls.Int()+rounds.Int()) + pliesOf(state)/2}
}

func (l *ledger) match(state testbed.State) *match {
	if l.matches[state.Match] == nil {
		l.matches[state.Match] = &match{
			room: state.Room, views: map[string]bool{}, banks: map[int]int64{},
			sent: map[turn][]string{}, accepted: map[turn]string{},
		}
	}
	return l.matches[state.Match]
}

func (l *ledger) shown(state testbed.State) {
	l.mu.Lock()
	defer l.mu.Unlock()
	at, view := moment{state.Room, state.Seq}, public(string(state.View))
	story := fmt.Sprintln(state.Phase, state.Match, state.Commit, state.Results, view)
	if other, seen := l.history[at]; seen && other != story {
		l.problems = append(l.problems, fmt.Sprintf("room %s has two histories at seq %d:\n%s%s", at.room, at.seq, other, story))
	}
	l.history[at] = story
	if !state.Waiting() {
		l.match(state).views[view] = true
	}
	if ply := pliesOf(state) - 1; ply >= 0 {
		banks, left := l.match(state).banks, state.Get(fmt.Sprint("banks_ms.", ply%2)).Int()
		if other, seen := banks[ply]; seen && other != left {
			l.problems = append(l.problems, fmt.Sprintf("in room %s a bank that is not running went from %d to %d ms", at.room, other, left))
		}
		banks[ply] = left
	}
	if state.Playing() {
		l.match(state).commit = state.Commit
	}
}

func (l *ledger) sent(state testbed.State, move string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	m, turn := l.match(state), turnOf(state)
	if m.sent[turn] == nil {
		m.lastTurn = time.Now()
	}
	m.sent[turn] = append(m.sent[turn], move)
}

func (l *ledger) accepted(state testbed.State, move string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	m, turn := l.match(state), turnOf(state)
	if m.accepted[turn] != "" {
		l.problems = append(l.problems, fmt.Sprintf("room %s accepted two moves for %+v", m.room, turn))
	}
	m.accepted[turn] = move
	l.moves++
}

func (l *ledger) excuse(until time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.excused = until
}

func (l *ledger) problem(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.problems = append(l.problems, fmt.Sprintf(format, args...))
}

func (l *ledger) problemsSoFar() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clip(l.problems)
}

// audit must wait until the players have gone.
func (l *ledger) audit(site testbed.Site) Report {
	var checks errgroup.Group
	checks.SetLimit(8)
	for id, m := range l.matches {
		checks.Go(func() error {
			if err := m.check(site, id, m.lastTurn.Before(l.excused)); err != nil {
				l.problem("match %s in room %s: %v", id, m.room, err)
			}
			return nil
		})
	}
	_ = checks.Wait() // The checks report to the ledger.
	return Report{Moves: l.moves, Matches: len(l.matches), Problems: l.problems}
}

func (m *match) check(site testbed.Site, id string, mayBeLost bool) error {
	record, err := site.Fetch(http.MethodGet, "/api/matches/"+id)
	switch {
	case err != nil:
		return err
	case record.Status == http.StatusNotFound && mayBeLost:
		return nil
	case record.Status != http.StatusOK:
		return fmt.Errorf("its record gives %d %s", record.Status, record.Body)
	}
	if err := m.checkRecord(gjson.Parse(record.Body)); err != nil {
		return fmt.Errorf("%w: %s", err, record.Body)
	}

	replay, err := site.Fetch(http.MethodGet, "/api/matches/"+id+"/views")
	if err != nil {
		return err
	}
	for _, view := range gjson.Get(replay.Body, "views").Array() {
		delete(m.views, public(view.Raw))
	}
	for view := range m.views {
		return fmt.Errorf("someone saw %s, which is not in its replay %s", view, replay.Body)
	}
	return nil
}

func (m *match) checkRecord(record gjson.Result) error {
	if reason := record.Get("reason").Str; reason != "played" {
		return fmt.Errorf("it ended by %s", reason)
	}
	if record.Get("commit").Str != m.commit {
		return fmt.Errorf("its players saw the commitment %s", m.commit)
	}
	recorded, made := map[turn]string{}, map[int]int{}
	for _, entry := range record.Get("moves").Array() {
		seat, move := int(entry.Get("seat").Int()), entry.Get("move").Raw
		turn := turn{seat, made[seat]}
		if !slices.Contains(m.sent[turn], move) {
			return fmt.Errorf("no one sent %s for %+v", move, turn)
		}
		recorded[turn] = move
		made[seat]++
	}
	for ply, left := range m.banks {
		if record.Get(fmt.Sprintf("moves.%d.banks_ms.%d", ply, ply%2)).Int() != left {
			return fmt.Errorf("someone saw a bank of %d ms after ply %d", left, ply+1)
		}
	}
	for turn, move := range m.accepted {
		if recorded[turn] != move {
			return fmt.Errorf("%s for %+v got its ok and is lost", move, turn)
		}
	}
	return nil
}
