package quiz

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
)

// maxColumns leaves room for columns that the quiz has no use for, such as remarks.
const maxColumns = 30

// arrange gives rows that start with the question and its right answer. It sets aside a heading and any titles above it.
func arrange(all []games.Row) (setAside []string, rows []games.Row, err error) {
	if i := slices.IndexFunc(all, func(row games.Row) bool { return len(row.Cells) > maxColumns }); i >= 0 {
		return nil, nil, all[i].Refuse("a line has at most {0} columns", maxColumns)
	}
	all = dropColumns(all, emptyColumnsInFront(all))
	for i, row := range all {
		setAside = append(setAside, row.Cells...)
		if h := readHeading(row.Cells); h != nil {
			columns, ok := h.order(widthOf(all))
			if !ok {
				return nil, nil, row.Refuse("the right answer must be in the column after the question, and the wrong ones after that")
			}
			return slices.DeleteFunc(setAside, isEmpty), pickColumns(all[i+1:], columns), nil
		}
		if len(row.Cells) > 1 {
			break
		}
	}
	if numbersItsQuestions(all) {
		all = dropColumns(all, 1)
	}
	return nil, all, nil
}

var rowNumber = regexp.MustCompile(`^#?\d*[.):]?$`)

// numbersItsQuestions tells "1; Who was first?; …" from "1; eins; zwei", where the number is the question.
func numbersItsQuestions(rows []games.Row) bool {
	balance := 0
	for _, row := range rows {
		switch cells := row.Cells; {
		case !rowNumber.MatchString(cells[0]):
			return false
		case len(cells) == 1: // a row that was numbered and never filled in
		case len(cells) > 1+maxAnswers || strings.ContainsAny(cells[1], "?？؟=") || strings.Count(cells[1], " ") > 1:
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

func emptyColumnsInFront(rows []games.Row) int {
	count := widthOf(rows)
	for _, row := range rows {
		count = min(count, slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" }))
	}
	return count
}

func dropColumns(rows []games.Row, count int) (rest []games.Row) {
	for _, row := range rows {
		if len(row.Cells) > count {
			rest = append(rest, games.Row{Line: row.Line, Cells: row.Cells[count:]})
		}
	}
	return rest
}

// pickColumns leaves out a row that has nothing in them.
func pickColumns(rows []games.Row, columns []int) (picked []games.Row) {
	for _, row := range rows {
		var cells []string
		for i, column := range columns {
			if column < len(row.Cells) && row.Cells[column] != "" {
				cells = append(cells, make([]string, i-len(cells))...)
				cells = append(cells, row.Cells[column])
			}
		}
		if cells != nil {
			picked = append(picked, games.Row{Line: row.Line, Cells: cells})
		}
	}
	return picked
}

func widthOf(rows []games.Row) (width int) {
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	return width
}

func isEmpty(cell string) bool { return cell == "" }
