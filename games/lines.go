package games

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/sheet"
)

// A record holds the text of a Lines option as it was typed, and each replay reads that text again.
// So what Rows and Items make of a text is part of every such game's rules, and must never change.

// Row is a part of a typed text. It has at least one cell, and its last cell is not empty.
type Row struct {
	// Line is where the row starts, from 1.
	Line  int      `json:"line"`
	Cells []string `json:"cells"`
}

// Rows reads the text of a [Lines] option as a table, pasted from a spreadsheet or saved as CSV. Tabs, semicolons
// or commas part the cells, whichever the text uses. Each cell is as [CleanText] gives it, and blank rows are left out.
func Rows(text string) []Row {
	table, _ := sheet.Read([]byte(text)) // an option with a text that cannot be read is refused before a game sees it
	return cleanRows(table.Rows)
}

// Items reads the text of a [Lines] option as a list, in which new lines, tabs, semicolons and commas all part
// the items. Each item is a row of one cell, as [CleanText] gives it.
func Items(text string) []Row {
	items, _ := sheet.Items([]byte(text)) // as in Rows
	return cleanRows(items)
}

func cleanRows(read []sheet.Row) []Row {
	var rows []Row
	for _, row := range read {
		filled := 0
		for i, cell := range row.Cells {
			row.Cells[i] = CleanText(cell)
			if row.Cells[i] != "" {
				filled = i + 1
			}
		}
		if filled > 0 {
			rows = append(rows, Row{row.Line, row.Cells[:filled]})
		}
	}
	return rows
}

// Preview is a typed text as a game understands it. The page shows it before the match is made.
type Preview struct {
	// Heading is a first row that the game has set aside.
	Heading []string `json:"heading,omitempty"`
	// Columns has a label for each column. The game's catalogues translate them.
	Columns []string `json:"columns,omitempty"`
	// Rows are those that the game will use.
	Rows []Row `json:"rows"`
	// Repeats are those that the game leaves out because it has them already.
	Repeats []Row `json:"repeats,omitempty"`
}

// OptionError says what is wrong with options, in a way that the page can translate.
type OptionError struct {
	// Line is the line at fault, or 0.
	Line int
	// Text is the key in the game's catalogues, and Values fill its holes {0}, {1} and so on.
	Text   string
	Values []any
}

// Refuse makes the error for [Option.Read] or [Def.Check] to give:
//
//	games.Refuse("a board needs {0} words, and this list has {1}", 25, len(words))
//
// The text needs a line in each of the game's catalogues. The values are strings or numbers, and are not translated.
func Refuse(text string, values ...any) error { return &OptionError{Text: text, Values: values} }

// Refuse is [Refuse] for a fault in this row. The row's line is named before the text.
func (r Row) Refuse(text string, values ...any) error {
	return &OptionError{Line: r.Line, Text: text, Values: values}
}

func (r *OptionError) Error() string {
	var holes []string
	for i, value := range r.Values {
		holes = append(holes, "{"+strconv.Itoa(i)+"}", fmt.Sprint(value))
	}
	message := strings.NewReplacer(holes...).Replace(r.Text)
	if r.Line == 0 {
		return message
	}
	return fmt.Sprintf("line %d: %s", r.Line, message)
}
