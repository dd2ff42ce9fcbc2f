package chess

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/parlor/parlor/games"
)

// pgnWidth is the longest line of moves that PGN's export format allows.
const pgnWidth = 79

var pgnResults = map[games.Result]string{games.Won: "1-0", games.Lost: "0-1", games.Draw: "1/2-1/2"}

func writePGN(v view, story games.Story) []byte {
	result := pgnResults[story.Results[0]]
	termination := "normal"
	if story.Reason == "timeout" {
		termination = "time forfeit"
	}
	var pgn []byte
	for _, tag := range [][2]string{
		{"Event", "Match " + story.Match},
		{"Site", "?"},
		{"Date", story.Ended.Format("2006.01.02")},
		{"Round", "-"},
		{"White", story.Names[0]},
		{"Black", story.Names[1]},
		{"Result", result},
		{"Termination", termination},
		{"TimeControl", timeControl(story.Clock)},
	} {
		pgn = fmt.Appendf(pgn, "[%s \"%s\"]\n", tag[0], escape(tag[1]))
	}
	return fmt.Appendf(pgn, "\n%s\n\n", wrap(append(movetext(v.SAN, story.Left), result)))
}

// escape keeps a user's text inside its quotes and on its line.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			escaped.WriteByte('\\')
		case unicode.IsControl(r):
			r = ' '
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

func timeControl(clock games.Clock) string {
	switch {
	case clock.Bank > 0:
		return fmt.Sprintf("%d+%d", clock.Bank, clock.Increment)
	case clock.Days > 0:
		return fmt.Sprintf("1/%d", clock.Days*24*60*60)
	}
	return "-"
}

// movetext gives each ply with its number and its clock.
func movetext(san []string, left []time.Duration) (plies []string) {
	for ply, text := range san {
		timed := ply < len(left)
		switch {
		case ply%2 == 0:
			text = fmt.Sprintf("%d. %s", ply/2+1, text)
		case timed: // Black's move repeats the number after a comment.
			text = fmt.Sprintf("%d... %s", ply/2+1, text)
		}
		if timed {
			seconds := int(left[ply].Seconds())
			text += fmt.Sprintf(" {[%%clk %d:%02d:%02d]}", seconds/3600, seconds/60%60, seconds%60)
		}
		plies = append(plies, text)
	}
	return plies
}

func wrap(words []string) string {
	lines := []string{words[0]}
	for _, word := range words[1:] {
		if last := &lines[len(lines)-1]; len(*last)+1+len(word) <= pgnWidth {
			*last += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
