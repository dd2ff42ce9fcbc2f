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
	file, mediaType := play(t, foolsMate).Export(games.Story{
		Match: "m1", Names: []string{`Ada "A" \`, "Lin\n林"}, Ended: time.Date(2026, 3, 9, 0, 0, 0, 0, time.UTC),
		Clock:   games.Clock{Bank: 3600, Increment: 3},
		Left:    []time.Duration{3602500 * time.Millisecond, 3599 * time.Second, 61 * time.Second, 3 * time.Second},
		Results: []games.Result{games.Lost, games.Won}, Reason: "played", Ending: "checkmate",
	})
	const want = `[Event "Match m1"]
[Site "?"]
[Date "2026.03.09"]
[Round "-"]
[White "Ada \"A\" \\"]
[Black "Lin 林"]
[Result "0-1"]
[Termination "normal"]
[TimeControl "3600+3"]

1. f3 {[%clk 1:00:02]} 1... e5 {[%clk 0:59:59]} 2. g4 {[%clk 0:01:01]}
2... Qh4# {[%clk 0:00:03]} 0-1

`
	if string(file) != want || mediaType != "application/x-chess-pgn" {
		t.Errorf("the file is %s:\n%s", mediaType, file)
	}
}

func TestPGNWithNoBank(t *testing.T) {
	for clock, want := range map[games.Clock]string{{}: "-", {Days: 3}: "1/259200"} {
		file, _ := play(t, "e2e4 e7e5").Export(games.Story{
			Names: []string{"Ada", "Lin"}, Clock: clock, Results: []games.Result{games.Draw, games.Draw}, Reason: "timeout",
		})
		if !strings.HasSuffix(string(file), "[Termination \"time forfeit\"]\n[TimeControl \""+want+"\"]\n\n1. e4 e5 1/2-1/2\n\n") {
			t.Errorf("the file is\n%s", file)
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
