package chess

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess/internal/rules"
)

// pgnWidth is the longest line of moves that PGN's export format allows.
const pgnWidth = 79

const (
	pgnDate     = "2006.01.02"
	unknownDate = "????.??.??"
)

// roster has the tags that every game must have, in their order. The others follow in the order of ASCII.
var roster = []string{"Event", "Site", "Date", "Round", "White", "Black", "Result"}

var pgnResults = map[games.Result]string{games.Won: "1-0", games.Lost: "0-1", games.Draw: "1/2-1/2"}

// terminations has PGN's word for each reason that is not "normal".
var terminations = map[string]string{"timeout": "time forfeit", "removed": "adjudication", "aborted": "abandoned"}

// details says what PGN's few words cannot, by the ending or else the reason.
var details = map[string]string{
	string(rules.Checkmate):  "Checkmate",
	string(rules.Stalemate):  "Stalemate",
	string(rules.Material):   "Insufficient material",
	string(rules.Repetition): "Threefold repetition",
	string(rules.FiftyMoves): "Fifty-move rule",
	"agreed":                 "Draw agreed",
	"aborted":                "Aborted",
}

// forfeits says what a side did.
var forfeits = map[string]string{"resigned": "resigned", "removed": "was removed", "timeout": "ran out of time"}

func writePGN(v view, story games.Story) []byte {
	tags := tagsOf(story)
	tags["PlyCount"] = strconv.Itoa(len(v.SAN))
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(tags)), func(name string) bool {
		return slices.Contains(roster, name) || tags[name] == ""
	})
	var pgn []byte
	for _, name := range slices.Concat(roster, others) {
		pgn = fmt.Appendf(pgn, "[%s \"%s\"]\n", name, escape(tags[name]))
	}
	return fmt.Appendf(pgn, "\n%s\n\n", wrap(append(movetext(v.SAN, story.Left), tags["Result"])))
}

// tagsOf gives the standard's tags, and where it has none those that chess servers use.
func tagsOf(story games.Story) map[string]string {
	tags := map[string]string{
		"Event":              "Casual game",
		"Site":               cmp.Or(story.Link, "?"),
		"Date":               unknownDate,
		"Round":              "-",
		"Result":             pgnResults[story.Results[0]],
		"EndDate":            story.Ended.Format(pgnDate),
		"EndTime":            story.Ended.Format(time.TimeOnly),
		"GameId":             story.Match,
		"Mode":               "ICS", // an Internet chess server
		"Termination":        cmp.Or(terminations[story.Reason], "normal"),
		"TerminationDetails": howItEnded(story),
		"TimeControl":        timeControl(story.Clock),
	}
	switch {
	case story.Tournament != "":
		tags["Event"], tags["Round"] = story.Tournament, strconv.Itoa(story.Round)
	case story.Rated:
		tags["Event"] = "Rated game"
	}
	if !story.Began.IsZero() {
		tags["Date"] = story.Began.Format(pgnDate)
		tags["UTCDate"], tags["UTCTime"] = tags["Date"], story.Began.Format(time.TimeOnly)
	}
	if story.Reason == "aborted" {
		tags["Result"] = "*"
	}
	for seat := range story.Names {
		addPlayer(tags, story, seat)
	}
	return tags
}

func addPlayer(tags map[string]string, story games.Story, seat int) {
	side := rules.Side(seat).String()
	tags[side], tags[side+"Type"] = story.Names[seat], "human"
	if slices.Contains(story.Bots, seat) {
		tags[side+"Type"], tags[side+"Level"] = "program", strconv.Itoa(max(1, story.Level))
	}
	if seat < len(story.Ratings) && story.Ratings[seat] != (games.RatingChange{}) {
		before, after := int(math.Round(story.Ratings[seat].Before)), int(math.Round(story.Ratings[seat].After))
		tags[side+"Elo"], tags[side+"RatingDiff"] = strconv.Itoa(before), fmt.Sprintf("%+d", after-before)
	}
}

func howItEnded(story games.Story) string {
	seat := slices.Index(story.Out, story.Reason)
	if seat < 0 {
		return details[cmp.Or(story.Ending, story.Reason)]
	}
	words := rules.Side(seat).String() + " " + forfeits[story.Reason]
	if story.Results[seat] == games.Draw {
		words += ", against too few pieces to mate"
	}
	return words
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
	case clock.Seconds > 0:
		return fmt.Sprintf("1/%d", clock.Seconds)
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
