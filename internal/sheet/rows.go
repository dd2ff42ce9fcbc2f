package sheet

import (
	"encoding/csv"
	"errors"
	"strings"
	"unicode"
)

// readRows stops once it has more than MaxRows. It also counts the rows that the separator splits.
func readRows(text string, separator rune) (rows []Row, split int) {
	for line := 1; text != "" && len(rows) <= MaxRows; {
		cells, length := readRow(text, separator)
		row := Row{Line: line, Cells: tidyCells(cells), Text: tidy(text[:length])}
		if len(row.Cells) > 0 {
			rows = append(rows, row)
			if len(cells) > 1 && !cutsQuotation(cells) {
				split++
			}
		}
		line += strings.Count(text[:length], "\n")
		text = text[length:]
	}
	return rows, split
}

// cutsQuotation is true if a cell opens a quotation and another closes it, as happens with the wrong separator.
func cutsQuotation(cells []string) bool {
	unpaired := 0
	for _, cell := range cells {
		unpaired += strings.Count(cell, `"`) % 2
	}
	return unpaired > 1
}

// readRow gives the cells of the text's first row, and that row's length in bytes.
func readRow(text string, separator rune) (cells []string, length int) {
	line, _, _ := strings.Cut(text, "\n")
	lineLength := min(len(line)+1, len(text))
	if strings.Contains(line, `"`) {
		reader := newReader(text, separator)
		cells, err := reader.Read()
		if err == nil {
			return cells, int(reader.InputOffset())
		}
		// A lazy reader gets this line alone, since a stray quotation mark would have it take all later lines for one cell.
		if errors.Is(err, csv.ErrBareQuote) {
			reader = newReader(line, separator)
			reader.LazyQuotes = true
			cells, _ = reader.Read() // a lazy reader refuses no line
			return cells, lineLength
		}
	}
	return strings.Split(line, string(separator)), lineLength
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

func tidyCells(cells []string) []string {
	filled := 0
	for i, cell := range cells {
		cells[i] = tidy(cell)
		if cells[i] != "" {
			filled = i + 1
		}
	}
	return cells[:filled]
}

// unseen has what pages and word processors leave in a copied text: a zero-width space, a soft hyphen, marks of direction and of byte order.
var unseen = strings.NewReplacer("\u200b", "", "\u00ad", "", "\u200e", "", "\u200f", "", "\ufeff", "")

func tidy(cell string) string {
	isSpace := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(unseen.Replace(cell), isSpace), " ")
}
