package chess

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

func TestPGN(t *testing.T) {
	began := time.Date(2026, 3, 9, 23, 58, 7, 0, time.UTC)
	file, mediaType := play(t, foolsMate).Export(games.Story{
		Match: "m1", Link: "https://club.example/m/m1", Names: []string{`Ada "A" \`, "Lin\n林"}, Began: began, Ended: began.Add(2 * time.Hour),
		Rated: true, Ratings: []games.RatingChange{{Before: 1500, After: 1337.69}, {Before: 1612.5, After: 1620.4}},
		Clock:   games.Clock{Bank: 3600, Increment: 3},
		Left:    []time.Duration{3602500 * time.Millisecond, 3599 * time.Second, 61 * time.Second, 3 * time.Second},
		Results: []games.Result{games.Lost, games.Won}, Reason: "played", Ending: "checkmate",
	})
	const want = `[Event "Rated game"]
[Site "https://club.example/m/m1"]
[Date "2026.03.09"]
[Round "-"]
[White "Ada \"A\" \\"]
[Black "Lin 林"]
[Result "0-1"]
[BlackElo "1613"]
[BlackRatingDiff "+7"]
[BlackType "human"]
[EndDate "2026.03.10"]
[EndTime "01:58:07"]
[GameId "m1"]
[Mode "ICS"]
[PlyCount "4"]
[Termination "normal"]
[TerminationDetails "Checkmate"]
[TimeControl "3600+3"]
[UTCDate "2026.03.09"]
[UTCTime "23:58:07"]
[WhiteElo "1500"]
[WhiteRatingDiff "-162"]
[WhiteType "human"]

1. f3 {[%clk 1:00:02]} 1... e5 {[%clk 0:59:59]} 2. g4 {[%clk 0:01:01]}
2... Qh4# {[%clk 0:00:03]} 0-1

`
	if string(file) != want || mediaType != "application/x-chess-pgn" {
		t.Errorf("the file is %s:\n%s", mediaType, file)
	}
}

var (
	whiteWins = []games.Result{games.Won, games.Lost}
	drawn     = []games.Result{games.Draw, games.Draw}
)

// stories are of a match in which 1. e4 was played. Each has texts that its file must have, and one that it must lack.
var stories = map[string]struct {
	story games.Story
	has   []string
	lacks string
}{
	"nothing known":         {games.Story{}, []string{`[Event "Casual game"]`, `[Site "?"]`, `[Date "????.??.??"]`, `[TimeControl "-"]`}, "UTC"},
	"days":                  {games.Story{Clock: games.Clock{Days: 3}}, []string{`[TimeControl "1/259200"]`}, "%clk"},
	"a clock for each move": {games.Story{Clock: games.Clock{Seconds: 60}}, []string{`[TimeControl "1/60"]`}, "%clk"},
	"a tournament":          {games.Story{Tournament: `The "Open"`, Round: 3}, []string{`[Event "The \"Open\""]`, `[Round "3"]`}, "Elo"},
	"the computer":          {games.Story{Bots: []int{1}, Level: 2}, []string{`[BlackType "program"]`, `[BlackLevel "2"]`, `[WhiteType "human"]`}, "WhiteLevel"},
	"an erased player": {
		games.Story{Ratings: []games.RatingChange{{}, {Before: 1500.2, After: 1499.9}}},
		[]string{`[BlackElo "1500"]`, `[BlackRatingDiff "+0"]`}, "WhiteElo",
	},
	"a resignation": {
		games.Story{Reason: "resigned", Out: []string{"", "resigned"}},
		[]string{`[Termination "normal"]`, `"Black resigned"`, "1. e4 1-0\n"}, "removed",
	},
	"a removal": {
		games.Story{Reason: "removed", Out: []string{"", "removed"}},
		[]string{`[Termination "adjudication"]`, `"Black was removed"`, "1. e4 1-0\n"}, "resigned",
	},
	"a drawn timeout": {
		games.Story{Reason: "timeout", Out: []string{"", "timeout"}, Results: drawn},
		[]string{`[Termination "time forfeit"]`, `"Black ran out of time, against too few pieces to mate"`, "1. e4 1/2-1/2\n"}, "normal",
	},
	"an abort": {
		games.Story{Reason: "aborted", Out: []string{"", ""}, Results: drawn},
		[]string{`[Result "*"]`, `[Termination "abandoned"]`, `"Aborted"`, "1. e4 *\n"}, "1/2",
	},
}

func pgnOf(t *testing.T, story games.Story) []byte {
	t.Helper()
	story.Names = []string{"Ada", "Lin"}
	if story.Results == nil {
		story.Results = whiteWins
	}
	file, _ := play(t, "e2e4").Export(story)
	return file
}

func TestPGNSaysWhatIsKnownAndNoMore(t *testing.T) {
	for name, c := range stories {
		file := string(pgnOf(t, c.story))
		for _, text := range c.has {
			if !strings.Contains(file, text) {
				t.Errorf("%s: there is no %s in\n%s", name, text, file)
			}
		}
		if strings.Contains(file, c.lacks) {
			t.Errorf("%s: there is %s in\n%s", name, c.lacks, file)
		}
	}
}

func TestPGNExtractReadsAnyGameUnderAnyNames(t *testing.T) {
	program, err := exec.LookPath("pgn-extract")
	if err != nil {
		program, err = exec.LookPath("/usr/games/pgn-extract") // where Debian puts it
	}
	if err != nil {
		t.Skip("it needs pgn-extract, which `make tools` installs")
	}
	names := []string{`"`, `\`, `\"`, `a\\"b\`, `"] [Result "1-0`, "{ } ; %", "1. e4 *", "林 Zoë 👩‍👩‍👧", "a\r\nb\x00", "<b>", "?", strings.Repeat("👩‍👩‍👧", 24)}
	var file []byte
	var want []string
	for i, name := range names {
		// The first is resigned before any move, and the last are played to their end.
		m, story := playAtRandom(t, uint64(i), i*i*i)
		story.Names = []string{name, names[len(names)-1-i]}
		pgn, _ := m.Export(story)
		file = append(file, pgn...)
		var v view
		data, _ := m.View(games.Spectator)
		_ = json.Unmarshal(data, &v)
		want = append(append(want, v.SAN...), pgnResults[story.Results[0]])
	}

	for _, c := range stories {
		pgn := pgnOf(t, c.story)
		words := strings.Fields(string(pgn))
		file, want = append(file, pgn...), append(want, "e4", words[len(words)-1])
	}

	var complaints bytes.Buffer
	extract := exec.CommandContext(t.Context(), program, "--quiet", "-s", "--notags", "--nomovenumbers", "--nocomments")
	extract.Stdin, extract.Stderr = bytes.NewReader(file), &complaints
	read, err := extract.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%v: %s", err, &complaints)
	}
	if got := strings.Join(strings.Fields(string(read)), " "); got != strings.Join(want, " ") {
		t.Errorf("it read\n%s\nfrom\n%s", got, file)
	}
}

func playAtRandom(t *testing.T, seed uint64, plies int) (*engine.Match, games.Story) {
	t.Helper()
	m, rng := play(t, ""), rand.New(rand.NewPCG(seed, seed))
	story := games.Story{Match: "m1", Ended: time.Now(), Clock: games.Clock{Bank: 600}, Results: []games.Result{games.Won, games.Lost}}
	for ply := 0; ply < plies && !m.Over(); ply++ {
		var moves []json.RawMessage
		list, _ := m.Moves(ply % 2)
		_ = json.Unmarshal(list, &moves)
		if err := m.Play(ply%2, moves[rng.IntN(len(moves))]); err != nil {
			t.Fatal(err)
		}
		story.Left = append(story.Left, time.Duration(rng.IntN(600))*time.Second)
	}
	if m.Over() {
		story.Results = m.Results()
	}
	return m, story
}
