package reports

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/record"
)

const (
	// omitted stands for words that an erasure has taken out.
	omitted = "…"
	// nobodysID stands for the id of an erased player whom a report is not about.
	nobodysID = "deleted"
)

// person is a player under the name that they had at a time. An erasure empties Name, and moves At up to its own time.
type person struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
	At   int64  `json:"at"`
}

func (p *person) erased() bool { return p.Name == "" }

// erase gives the name that it takes out, if the mark holds for this person.
func (p *person) erase(mark erasure.Mark) (name string) {
	if p.ID == mark.Player && p.At <= mark.At {
		name, p.Name, p.At = p.Name, "", mark.At
	}
	return name
}

func (p *person) shown() Player {
	return Player{ID: cmp.Or(p.ID, nobodysID), Name: cmp.Or(p.Name, record.DeletedName)}
}

// said is a line of chat.
type said struct {
	ID    string `json:"id"`
	At    int64  `json:"at"`
	From  person `json:"from"`
	Text  string `json:"text"`
	Aside bool   `json:"aside,omitempty"`
	// Masked is Text without the names of erased players, once there has been an erasure.
	Masked string `json:"masked,omitempty"`
}

// eraseFrom takes a player's name off their lines, and masks it in all lines. Names has what
// else they have been called. The function that it gives masks the same names in any text.
func eraseFrom(lines []said, mark erasure.Mark, names ...string) (maskAll func(string) string) {
	for i := range lines {
		names = append(names, lines[i].From.erase(mark))
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) // a short name may be part of a long one
	var patterns []*regexp.Regexp
	for _, name := range slices.Compact(names) {
		if name != "" {
			patterns = append(patterns, regexp.MustCompile("(?i)"+regexp.QuoteMeta(strings.ToValidUTF8(name, omitted))))
		}
	}
	maskAll = func(text string) string {
		for _, pattern := range patterns {
			text = mask(text, pattern)
		}
		return text
	}
	for i := range lines {
		lines[i].Masked = maskAll(cmp.Or(lines[i].Masked, lines[i].Text))
	}
	return maskAll
}

// mask replaces a name wherever it is not part of a longer word.
func mask(text string, name *regexp.Regexp) string {
	for _, found := range slices.Backward(name.FindAllStringIndex(text, -1)) {
		before, _ := utf8.DecodeLastRuneInString(text[:found[0]])
		after, _ := utf8.DecodeRuneInString(text[found[1]:])
		if !continuesWord(before) && !continuesWord(after) {
			text = text[:found[0]] + omitted + text[found[1]:]
		}
	}
	return text
}

// continuesWord is false in scripts that have no case, since many of those put no spaces between words.
func continuesWord(r rune) bool { return unicode.In(r, unicode.Lower, unicode.Upper, unicode.Digit) }

// Evidence is what a room knew at the moment of a report.
type Evidence struct {
	At    int64    `json:"at"`
	Room  string   `json:"room"`
	By    person   `json:"by"`
	About person   `json:"about"`
	Lines []said   `json:"lines"`
	Typed []string `json:"typed,omitempty"`
}

// people gives each mention of a player.
func (e *Evidence) people() []*person {
	people := []*person{&e.By, &e.About}
	for i := range e.Lines {
		people = append(people, &e.Lines[i].From)
	}
	return people
}

// named lists the players whose names the evidence has.
func (e *Evidence) named() (players []string) {
	for _, p := range e.people() {
		if !p.erased() && !slices.Contains(players, p.ID) {
			players = append(players, p.ID)
		}
	}
	return players
}

// erase carries out erasures, and drops what the witness has kept of earlier ones in case of a report about those players.
func (e *Evidence) erase(marks ...erasure.Mark) {
	e.Lines, e.Typed = slices.Clone(e.Lines), slices.Clone(e.Typed)
	e.applyMasks(false)
	for _, mark := range marks {
		reporter := e.By.erase(mark)
		maskAll := eraseFrom(e.Lines, mark, reporter, e.About.erase(mark))
		e.applyMasks(reporter != "")
		if reporter != "" {
			for i, text := range e.Typed {
				e.Typed[i] = maskAll(text)
			}
		}
	}
	for i := range e.Lines {
		if line := &e.Lines[i]; line.From.erased() && line.From.ID != e.About.ID {
			line.From.ID, line.Text = "", omitted
		}
	}
	if e.By.erased() {
		e.By.ID = ""
	}
}

func (e *Evidence) applyMasks(toReported bool) {
	for i := range e.Lines {
		line := &e.Lines[i]
		if toReported || line.From.ID != e.About.ID {
			line.Text = cmp.Or(line.Masked, line.Text)
		}
		line.Masked = ""
	}
}
