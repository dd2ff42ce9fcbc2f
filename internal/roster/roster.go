// Package roster finds people's names in a list that was pasted, typed, or saved from a spreadsheet.
//
// Much of that is a guess. So a [List] says how it was read, and which lines gave no name, and a [Layout] overrules any guess.
package roster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/sheet"
)

// MaxParts is how many columns a name may be made of: a first name and two last names.
const MaxParts = 3

// maxColumns is how many of a table's columns are looked at.
const maxColumns = 100

// Layout says how to read a list. What is nil is guessed.
type Layout struct {
	// Heading is whether the list has a heading or titles, which are no names.
	Heading *bool `json:"heading"`
	// Across is whether each cell is a name, as in "Ada, Bob, Cy". Otherwise each row is.
	Across *bool `json:"across"`
	// Columns are those that make up a row's name, in its order. The first column is 1.
	Columns []int `json:"columns"`
	// Turn is whether a cell such as "Lovelace, Ada" becomes "Ada Lovelace". Unless chosen, it stays nil if there is no such cell.
	Turn *bool `json:"turn,omitempty"`
}

// List is what was understood.
type List struct {
	Layout Layout `json:"layout"`
	// Samples has the first text in each column, by which a person can tell the columns apart.
	Samples []string `json:"samples"`
	Names   []Name   `json:"names"`
	// Skipped has the lines that gave no name.
	Skipped []Line `json:"skipped"`
}

// Name is fit to be a player's.
type Name struct {
	Line int    `json:"line"`
	Name string `json:"name"`
	// Whole is the name in the list, if that was too long and Name is its start.
	Whole string `json:"whole,omitempty"`
}

// Line is the start of a line of the list.
type Line struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Read takes a file or a paste. Its errors are refusals that a person can act on.
func Read(data []byte, chosen Layout) (List, error) {
	table, err := sheet.Read(data)
	if err != nil {
		return List{}, err
	}
	list := List{Layout: chosen, Names: []Name{}, Skipped: []Line{}}
	heading, body := splitHeading(table.Rows, chosen.Heading)
	list.Layout.Heading = cmp.Or(chosen.Heading, new(len(body) < len(table.Rows)))
	body = cleanRows(body, table.Separator)
	list.Samples = samples(heading, body)
	for _, column := range chosen.Columns {
		if column < 1 || column > maxColumns {
			return List{}, protocol.BadRequest.Englishf("there is no column %d; columns count from 1 to %d", column, maxColumns)
		}
	}
	list.Layout.Across = cmp.Or(chosen.Across, new(chosen.Columns == nil && runsAcross(heading, body, table.Separator)))
	if chosen.Columns == nil {
		list.Layout.Columns = guessColumns(heading, body, table.Separator)
	}
	named := map[int]bool{}
	for _, row := range body {
		for _, parts := range list.namesIn(row) {
			if list.add(row.Line, parts) {
				named[row.Line] = true
			}
		}
		if len(list.Names) > sheet.MaxRows {
			return List{}, protocol.BadRequest.Errorf("this list has more than %d rows; take a part of it at a time", sheet.MaxRows)
		}
	}
	for _, row := range table.Rows {
		if !named[row.Line] {
			list.Skipped = append(list.Skipped, Line{row.Line, excerpt(row.Text)})
		}
	}
	return list, nil
}

// namesIn gives each of a row's names, as its parts.
func (l *List) namesIn(row sheet.Row) [][]string {
	if *l.Layout.Across {
		return slices.Collect(slices.Chunk(listedIn(row), 1))
	}
	var parts []string
	for _, column := range l.Layout.Columns {
		if cell := row.Cell(column - 1); cell != "" {
			parts = append(parts, cell)
		}
	}
	return [][]string{parts}
}

// add reports whether the parts make a name.
func (l *List) add(line int, parts []string) bool {
	whole := strings.Join(parts, " ")
	if turned, ok := turn(whole); ok && len(parts) == 1 {
		l.Layout.Turn = cmp.Or(l.Layout.Turn, new(true))
		if *l.Layout.Turn {
			whole = turned
		}
	}
	name := Name{Line: line, Name: protocol.FitName(whole)}
	if name.Name == "" || !mayBeName(whole) {
		return false
	}
	if _, err := protocol.ParseName(whole); err != nil {
		name.Whole = excerpt(whole)
	}
	l.Names = append(l.Names, name)
	return true
}

func samples(heading sheet.Row, body []sheet.Row) []string {
	all := make([]string, max(width(body), width([]sheet.Row{heading})))
	for column := range all {
		sample := heading.Cell(column)
		if cells := filled(body, column); sample == "" && len(cells) > 0 {
			sample = cells[0]
		}
		all[column] = excerpt(sample)
	}
	return all
}

func excerpt(text string) string {
	const most = 100
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
