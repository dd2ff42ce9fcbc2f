package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

var (
	bestFirst   = []games.Result{games.Won, games.Draw, games.Lost}
	validEnding = regexp.MustCompile(`^[a-z0-9_]*$`)
)

// checkEnd sees that the results, teams, ranks and ending of a match agree, and that it can be exported.
// Out has the seats that forfeited, or had lost before its last step.
func (tr *trial) checkEnd(m *engine.Match, out []bool) error {
	results, scores := m.Results(), m.Scores()
	teams := m.Teams()
	for a := range results {
		for b := range results {
			if m.Empty(a) || m.Empty(b) {
				continue
			}
			if scores != nil && scores[a].Rank <= scores[b].Rank && slices.Index(bestFirst, results[a]) > slices.Index(bestFirst, results[b]) {
				return fmt.Errorf("the results %q do not agree with the ranks in %+v", results, scores)
			}
			if teams == nil || teams[a] != teams[b] || out[a] || out[b] {
				continue
			}
			if results[a] != results[b] || scores != nil && scores[a].Rank != scores[b].Rank {
				return fmt.Errorf("seats %d and %d are one team, but the results are %q and the scores %+v", a, b, results, scores)
			}
		}
	}
	if err := cmp.Or(checkWinner(m), checkCarry(m)); err != nil {
		return err
	}
	if !validEnding.MatchString(m.Ending()) {
		return fmt.Errorf("the ending %q is not a word of lower-case letters, digits and underscores", m.Ending())
	}
	if tr.game.Info().Export == "" {
		return nil
	}
	story := games.Story{
		Match: "trial", Names: slices.Repeat([]string{"A \"name\" \\ ✓"}, tr.seats()), Ended: time.Unix(0, 0),
		Results: results, Reason: "played", Ending: m.Ending(),
	}
	if file, _ := m.Export(story); len(file) == 0 {
		return errors.New("its Export writes an empty file")
	}
	return nil
}

// checkWinner sees that the rules have not given the match to an empty seat, whose result is ignored.
func checkWinner(m *engine.Match) error {
	state := m.State().(interface {
		Turn() []int
		Results() []games.Result
	})
	timer, waits := state.(games.Timer)
	if len(state.Turn()) > 0 || waits && timer.Wait().Length > 0 || slices.Contains(m.Results(), games.Won) {
		return nil
	}
	if winner := slices.Index(state.Results(), games.Won); m.Empty(winner) {
		return fmt.Errorf("seat %d wins, but is empty", winner)
	}
	return nil
}
