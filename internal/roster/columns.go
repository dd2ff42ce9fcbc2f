package roster

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/sheet"
)

// guessColumns gives the columns of a name, from 1.
func guessColumns(heading sheet.Row, body []sheet.Row, separator rune) []int {
	columns := columnsByHeading(heading, body)
	// Under a lone "Name", a comma is part of a name.
	if len(columns) == 0 || len(heading.Cells) == 1 {
		columns = columnsByCells(heading, body, separator)
	}
	for i := range columns {
		columns[i]++
	}
	return columns
}

func columnsByHeading(heading sheet.Row, body []sheet.Row) []int {
	found := map[label][]int{}
	for column := range width([]sheet.Row{heading}) {
		// "Student" may stand above the students' numbers.
		if slices.ContainsFunc(filled(body, column), mayBeName) {
			label := labelOf(heading.Cells[column])
			found[label] = append(found[label], column)
		}
	}
	take := func(label label, most int) []int { return found[label][:min(most, len(found[label]))] }
	first, last, plain := take(firstName, 1), take(lastName, 2), take(plainName, 1)
	// Spanish has two last names. The same heading twice is another person's, such as a parent's.
	if len(last) == 2 && heading.Cells[last[0]] == heading.Cells[last[1]] {
		last = last[:1]
	}
	switch {
	case first != nil && last != nil:
		return slices.Concat(first, last)
	case plain != nil && (first != nil && repeats(body, plain[0], first[0]) || last != nil && repeats(body, plain[0], last[0])):
		return plain
	case plain != nil:
		return slices.Concat(first, plain, last)
	case found[wholeName] != nil:
		return take(wholeName, 1)
	case first != nil || last != nil:
		return slices.Concat(first, last)
	}
	return take(nickname, 1)
}

// repeats reports whether most cells of one column hold the cell of another.
func repeats(body []sheet.Row, whole, part int) bool {
	return share(body, func(row sheet.Row) bool { return strings.Contains(row.Cell(whole), row.Cell(part)) }) > 0.5
}

// columnsByCells takes the first column of names, and the next if that seems to have the rest of each name.
func columnsByCells(heading sheet.Row, body []sheet.Row, separator rune) []int {
	hasNames := func(column int) bool {
		cells := filled(body, column)
		return labelOf(heading.Cell(column)) != noName && share(cells, looksLikeName) > 0.5 && !isCategory(cells)
	}
	for column := range width(body) {
		if !hasNames(column) || isStray(body, column) {
			continue
		}
		switch {
		case !hasNames(column + 1):
			return []int{column}
		case separator == ',' && hasTypedCommas(body, column):
			return []int{column + 1, column}
		case share(filled(body, column), hasSpace) > 0.8 && !isStray(body, column+1):
			return []int{column}
		}
		return []int{column, column + 1}
	}
	// Names such as "Player 1" have digits.
	best, most := 0, 0
	for column := range width(body) {
		cells := slices.DeleteFunc(filled(body, column), func(cell string) bool { return !mayBeName(cell) })
		if count := distinct(cells); count > most {
			best, most = column, count
		}
	}
	return []int{best}
}

// isStray is true of a column that most rows leave empty.
func isStray(body []sheet.Row, column int) bool {
	return 2*len(filled(body, column)) < len(body)
}

// hasTypedCommas tells "Lovelace, Ada" from a spreadsheet's "Ada,Lovelace".
func hasTypedCommas(body []sheet.Row, column int) bool {
	split := slices.DeleteFunc(slices.Clone(body), func(row sheet.Row) bool { return row.Cell(column+1) == "" })
	return share(split, func(row sheet.Row) bool { return strings.Contains(row.Text, ", "+row.Cell(column+1)) }) >= 0.5
}

// isCategory is true of a column in which a few values recur, such as a team's colour.
func isCategory(cells []string) bool {
	values := distinct(cells)
	return len(cells) >= 4 && values <= 6 && 3*values <= len(cells)
}

// runsAcross reports whether a row has several people.
func runsAcross(heading sheet.Row, body []sheet.Row, separator rune) bool {
	if len(heading.Cells) > 1 || width(body) < 2 {
		return false
	}
	var cells []string
	for _, row := range body {
		cells = append(cells, listedIn(row)...)
	}
	if len(body) == 1 {
		isRecord := separator == '\t' && len(cells) == 2 || slices.ContainsFunc(cells, startsWithDigit) && share(cells, looksLikeName) < 0.8
		return len(cells) > 1 && !isRecord
	}
	// A table's rows are of one length, and none ends in a comma.
	isUneven := slices.ContainsFunc(body, func(row sheet.Row) bool { return len(row.Cells) != len(body[0].Cells) })
	goesOn := separator == ',' && strings.HasSuffix(body[0].Text, ",") && !strings.HasSuffix(body[len(body)-1].Text, ",")
	isLong := len(cells) > 2*len(body) && separator != '\t' && (isUneven || share(cells, hasSpace) > 0.8)
	return share(cells, looksLikeName) > 0.9 && (goesOn && len(body[0].Cells) > 1 || isLong)
}

func width(rows []sheet.Row) int {
	widest := 0
	for _, row := range rows {
		widest = max(widest, len(row.Cells))
	}
	return min(widest, maxColumns)
}

// filled gives a column's cells that are not empty.
func filled(rows []sheet.Row, column int) (cells []string) {
	for _, row := range rows {
		if cell := row.Cell(column); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

func distinct(cells []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(cells))))
}

// share gives the part of the items that pass a test, from 0 to 1.
func share[T any](items []T, passes func(T) bool) float64 {
	count := 0
	for _, item := range items {
		if passes(item) {
			count++
		}
	}
	return float64(count) / float64(max(1, len(items)))
}
