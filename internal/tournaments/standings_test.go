package tournaments

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

// having gives a finished tournament of these pairings: "a>b" is a win, "a=b" a draw, "a+b" a win by forfeit,
// "a-b" a forfeit of both, and "a" a bye. Commas part the rounds.
func having(t *testing.T, format, players, withdrawn, rounds string) *stage {
	s := opened(t, format, players)
	s.Phase, s.FairRanks = finished, true
	for id := range strings.SplitSeq(withdrawn, "") {
		s.Entrants[s.find(id)].Withdrawn = true
	}
	scores := map[byte][2]int{'>': {formats.Won}, '=': {formats.Draw, formats.Draw}, '+': {formats.Won}}
	for text := range strings.SplitSeq(rounds, ",") {
		var round []pairing
		for word := range strings.FieldsSeq(text) {
			p := pairing{Players: []int{s.find(word[:1]), formats.Nobody}, Scores: []int{formats.Won, formats.Lost}}
			if len(word) > 1 {
				p.Players[1], p.Scores = s.find(word[2:]), new(scores[word[1]])[:]
			}
			if strings.ContainsAny(word, ">=") {
				p.Matches = []string{"m"}
			}
			round = append(round, p)
		}
		s.Rounds = append(s.Rounds, round)
	}
	return s
}

// table has each line's rank, id, points and tie-break, and brackets around the unplaced.
func (s *stage) table() string {
	var lines []string
	for _, p := range s.view(1).Players {
		line := fmt.Sprint(p.Rank, p.ID, " ", p.Points, "/", p.Tiebreak)
		if p.Unplaced {
			line = "(" + line + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " ")
}

func TestStandings(t *testing.T) {
	for name, c := range map[string]struct{ format, players, withdrawn, rounds, want string }{
		"a bye counts as one's own points":   {"swiss", "abc", "", "a>b c, c>a b", "1c 2/3 2a 1/3 3b 1/2"},
		"so does a win by no-show":           {"swiss", "abcd", "", "a+c b>d, a>b c>d", "1a 2/3 2b 1/2 2c 1/2 4d 0/2"},
		"two who never came have no place":   {"swiss", "abcd", "cd", "a>b c-d, a+c b+d", "1a 2/3 2b 1/3 (3c 0/2) (4d 0/1)"},
		"a bye is no match":                  {"swiss", "abc", "", "a>b c", "1a 1/0 2b 0/1 (3c 1/1)"},
		"who came is above who did not":      {"round_robin", "abc", "bc", "a+b, b-c, a+c", "1a 0/0 (2b 0/0) (2c 0/0)"},
		"an early leaver is struck out":      {"round_robin", "abcd", "d", "b>d a=c, a>b, b>c", "1a 1.5/1.25 2b 1/0.5 3c 0.5/0.75 (4d 0/0)"},
		"a late leaver forfeits the rest":    {"round_robin", "abcd", "d", "d>b a=c, a>b d=c, b>c", "1a 2.5/3 2d 1.5/1.5 3c 1/2 4b 1/1"},
		"exactly half is enough":             {"round_robin", "abc", "c", "c>b, a>b", "1a 2/1 2c 1/0 3b 0/0"},
		"a forfeit is not a match played":    {"round_robin", "abcd", "d", "d>b a=c, a>b c+d, b>c", "1a 1.5/1.25 2b 1/0.5 3c 0.5/0.75 (4d 0/0)"},
		"two leavers gain nothing by it":     {"round_robin", "abc", "bc", "c>a, b>a", "1b 1/0 1c 1/0 3a 0/0"},
		"nobody wins a final that both lose": {"knockout", "abcd", "", "a>d b>c, a-b", "2a 1/0 2b 1/0 3c 0/0 3d 0/0"},
		"a walkover wins a final":            {"knockout", "ab", "", "b+a", "1b 1/0 (2a 0/0)"},
		"a bye alone wins nothing":           {"knockout", "abc", "", "a b-c", "(1a 1/0) (2b 0/0) (2c 0/0)"},
		"a finalist who never came":          {"knockout", "abc", "", "a b>c, b+a", "1b 2/0 2c 0/0 (3a 1/0)"},
		"a winner who then withdraws":        {"knockout", "ab", "a", "a>b", "1a 1/0 2b 0/0"},
	} {
		t.Run(name, func(t *testing.T) {
			same(t, "the table", having(t, c.format, c.players, c.withdrawn, c.rounds).table(), c.want)
		})
	}
}

func TestAByeIsNotHeldAgainstAPlayerWhoMayStillPlay(t *testing.T) {
	s := begun(t, "swiss", "abcde")
	s.plays("a", "won", "lost")
	s.shows("players.#.[id,unplaced]", `[["e"],["a"],["c"],["b"],["d"]]`)
}

func TestARemovedPlayerIsLastAndHasNoNameEvenOnceErased(t *testing.T) {
	for format := range formats.ByName {
		if format == formats.Arena { // which has a test of its own
			continue
		}
		s := opened(t, format, "")
		for _, id := range []string{"rude", "b", "c", "d"} {
			s.store(s.enter(entrant{ID: id, Name: strings.ToUpper(id)}))
		}
		s.store(s.begin("host", 1))
		s.plays("rude", "won", "lost")
		other := slices.IndexFunc(s.round(), func(p pairing) bool { return p.Scores == nil })
		s.plays(s.arrangement(s.round()[other]).Players[0].ID, "won", "lost")
		s.store(s.takeNews(map[string]bool{s.room("rude").Room: true}, nil), nil)
		s.store(s.withdraw("host", "rude"))
		view := s.view(1)
		shown := protocol.Encode(view)
		for _, follower := range []string{"host", "b", "c", "d"} {
			shown = append(shown, s.messages(view).messageFor(follower, 1)...)
		}
		same(t, "whether the name is shown", strings.Contains(string(shown), "RUDE"), false)
		s.shows("players.3.[id,rank,removed,unplaced]", `["rude",4,true,true]`)
		s.store(s.eraseAt(1, "rude"), nil)
		s.shows("players.3.[id,rank,removed,unplaced]", `["deleted0",4,true,true]`)
	}
}
