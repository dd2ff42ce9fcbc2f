package gametest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

const (
	maxSteps   = 10_000
	shownSteps = 200
	// sampledViewers is how many of many seats are looked from.
	sampledViewers = 3
)

var errEndless = fmt.Errorf("the match does not end within %d moves", maxSteps)

// trial is one random match and its replays.
type trial struct {
	// Set once.
	game    *engine.Game
	seed    uint64
	deal    engine.Deal
	mishaps bool
	idle    bool  // nobody moves during a wait
	viewers []int // a spectator, and then seats
	known   *secrets
	rng     *rand.Rand
	script  []step // the first steps, in a match that was kept

	// Filled by play, with a frame before each step and one after the last.
	steps    []step
	frames   []frame
	standing []int  // the indexes of the moves that have not been taken back
	away     []bool // the seats that a stand-in plays
	thought  bool
	left     games.Carried // to the next match
}

func newTrial(game *engine.Game, options games.Options, seats int, seed uint64, known *secrets) *trial {
	tr := &trial{game: game, seed: seed, mishaps: seed%4 == 3, idle: seed%12 == 10, known: known, away: make([]bool, seats), rng: rand.New(rand.NewPCG(seed, 0))}
	tr.deal = engine.Deal{Options: options, Salts: make([]string, seats)}
	binary.BigEndian.PutUint64(tr.deal.Seed[:], seed)
	if seed%5 >= 2 && game.Info().Continuous && seats > 2 {
		tr.deal.Empty = slices.Sorted(slices.Values(tr.rng.Perm(seats)[:1+tr.rng.IntN(seats-2)]))
	}
	if seed%3 == 2 && !game.Info().PeopleOnly {
		for seat := 1 + tr.rng.IntN(max(seats-1, 1)); seat < seats; seat++ {
			if !slices.Contains(tr.deal.Empty, seat) {
				tr.deal.Bots = append(tr.deal.Bots, seat)
			}
		}
	}
	if seed%2 == 1 && game.Info().UnevenTeams {
		tr.deal.Teams = tr.unevenTeams()
	}
	tr.viewers = tr.pickViewers()
	return tr
}

// pickViewers leaves out the empty seats, whose players get a spectator's view.
func (tr *trial) pickViewers() []int {
	var seats []int
	for seat := range tr.seats() {
		if !slices.Contains(tr.deal.Empty, seat) {
			seats = append(seats, seat)
		}
	}
	if len(seats) > manySeats {
		tr.rng.Shuffle(len(seats), func(a, b int) { seats[a], seats[b] = seats[b], seats[a] })
		seats = seats[:sampledViewers]
	}
	return append([]int{games.Spectator}, seats...)
}

// unevenTeams moves each seat that may change its team to the team of a random seat.
func (tr *trial) unevenTeams() []int {
	setup := games.Setup{Options: tr.deal.Options, Seats: tr.seats()}
	usual := tr.game.Teams(setup)
	teams := slices.Clone(usual)
	for seat := range teams {
		setup.Teams = slices.Clone(teams)
		setup.Teams[seat] = usual[tr.rng.IntN(len(usual))]
		if slices.Equal(tr.game.Teams(setup), setup.Teams) {
			teams = setup.Teams
		}
	}
	return teams
}

func (tr *trial) seats() int { return len(tr.deal.Salts) }

func (tr *trial) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "seed %d, options %v, %d seats, the computer in %v", tr.seed, tr.game.Brief(tr.deal.Options), tr.seats(), tr.deal.Bots)
	if tr.deal.Empty != nil {
		fmt.Fprint(&text, ", nobody in ", tr.deal.Empty)
	}
	text.WriteString("\nmoves (seat:move):")
	for _, s := range tr.steps[:min(len(tr.steps), shownSteps)] {
		fmt.Fprint(&text, " ", s.text)
	}
	if more := len(tr.steps) - shownSteps; more > 0 {
		fmt.Fprintf(&text, " and %d more", more)
	}
	return text.String()
}

// runIn runs the trial as a room's next match.
func (tr *trial) runIn(t *testing.T, r *room) error {
	tr.deal.Carried = r.bring(tr.seats(), tr.deal.Empty, tr.seed)
	err := tr.run(t)
	r.keep(tr.left)
	return err
}

func (tr *trial) run(t *testing.T) (err error) {
	defer catch(&err)
	if err := tr.play(); err != nil {
		return err
	}
	if err := tr.checkSecretTexts(); err != nil {
		return err
	}
	if err := tr.replayAtAnotherTime(t); err != nil {
		return err
	}
	stopped, err := tr.replayUnwatched(tr.rng.IntN(len(tr.frames)))
	if err != nil {
		return err
	}
	return tr.known.collect(stopped, tr.viewers)
}

// catch, when deferred, turns a game's panic into an error.
func catch(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
	}
}

func (tr *trial) play() error {
	m, out := tr.game.Start(tr.deal), make([]bool, tr.seats())
	if err := tr.checkDeclared(m); err != nil {
		return err
	}
	for {
		now, err := tr.addFrame(m)
		if err != nil {
			return err
		}
		unplayed := tr.script[min(len(tr.steps), len(tr.script)):]
		if m.Over() && len(unplayed) > 0 {
			return fmt.Errorf("the match is over before the kept step %s", unplayed[0].text)
		}
		if m.Over() {
			tr.left = m.Carry()
			return tr.checkEnd(m, out)
		}
		if len(tr.steps) == maxSteps && tr.idle && m.Wait().Length > 0 {
			return fmt.Errorf("%w if nobody moves during its waits, when no clock runs", errEndless)
		}
		if len(tr.steps) == maxSteps {
			return errEndless
		}
		next, err := tr.choose(m, now)
		if err != nil {
			return err
		}
		if len(unplayed) > 0 { // choose has still made its checks, and drawn what it drew the first time
			next = unplayed[0]
		}
		tr.steps = append(tr.steps, next)
		for seat := range out {
			out[seat] = !m.CanForfeit(seat) || slices.Contains(next.forfeits, seat)
		}
		if err := next.apply(m); err != nil {
			return fmt.Errorf("the last move was refused: %w", err)
		}
		if err := tr.checkTakeback(m, next); err != nil {
			return err
		}
	}
}

// addFrame makes the checks of the match as it stands.
func (tr *trial) addFrame(m *engine.Match) (frame, error) {
	now, err := observe(m, tr.game, tr.seats(), tr.viewers)
	if err != nil {
		return now, err
	}
	if tr.game.Info().NoChance && m.Drew() {
		return now, errors.New("it has NoChance, but has drawn from its Rand")
	}
	tr.frames = append(tr.frames, now)
	if err := tr.known.checkKept(m, now, tr.rng); err != nil {
		return now, err
	}
	return now, tr.checkImagined(m, now)
}

// checkTakeback follows each step. After a takeback, the match must be as it was before the move that was taken back.
func (tr *trial) checkTakeback(m *engine.Match, last step) error {
	if last.mover != nil {
		tr.standing = append(tr.standing, len(tr.steps)-1)
	}
	for last.asker != nil {
		undone := tr.standing[len(tr.standing)-1]
		tr.standing = tr.standing[:len(tr.standing)-1]
		if *tr.steps[undone].mover != *last.asker {
			continue
		}
		if err := tr.frames[undone].compare(m); err != nil {
			return fmt.Errorf("the takeback does not bring back the match as it was. Look for what Clone shares or leaves out, or for impure rules\n%w", err)
		}
		break
	}
	return nil
}
