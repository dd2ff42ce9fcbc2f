// Package sheet reads a table that a person has pasted, typed, or saved from a spreadsheet. It does not know what the cells mean.
//
//   - Tabs, semicolons or commas separate the cells, and Excel's first line "sep=;" says which.
//   - A cell may be quoted as in CSV. Quotation marks that CSV does not allow are part of the text.
//   - Each run of white space in a cell, line breaks and non-breaking spaces too, becomes one space.
//   - Blank rows are left out, and so are the empty cells at the end of a row.
//
// Records replay through this package, by games.Rows and games.Items. A text that it accepts must always give the same cells.
package sheet

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/textfile"
)

// The limits of a table. Whoever reads one from a stream needs no more than MaxBytes+1.
const (
	MaxBytes = 1 << 20
	MaxRows  = 20_000
)

// Sheet is a table.
type Sheet struct {
	Rows      []Row
	Separator rune
}

// Row has at least one cell, and its last cell is not empty.
type Row struct {
	// Line is where the row starts, from 1.
	Line  int
	Cells []string
	// Text is the row as it was written.
	Text string
}

// Cell is empty past the end of the row.
func (r Row) Cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
	// markup matches the start of a document that is written in text.
	markup        = regexp.MustCompile(`(?i)^\s*(%PDF-|\{\\rtf|<\?xml|<!doctype|<(html|meta|table|svg)\b|BEGIN:VCARD)`)
	separatorLine = regexp.MustCompile(`(?i)^"?sep=([\t;,|])"?[\t;, ]*(?:\n|$)`)
)

// Read takes a file or a paste. Its errors are refusals that a person can act on.
func Read(data []byte) (Sheet, error) {
	text, err := decode(data)
	if err != nil {
		return Sheet{}, err
	}
	text, separators := cutSeparatorLine(text)
	var best Sheet
	mostSplit := -1
	for _, separator := range separators {
		rows, split := readRows(text, separator)
		if len(rows) > MaxRows {
			return Sheet{}, protocol.BadRequest.Errorf("this list has more than %d rows; take a part of it at a time", MaxRows)
		}
		if split > mostSplit {
			best, mostSplit = Sheet{rows, separator}, split
		}
		// Cells often hold commas, and seldom tabs. So a separator that splits half of the rows wins over the later ones.
		if split > 0 && 2*split >= len(rows) {
			break
		}
	}
	return best, nil
}

// Check gives the error that [Read] would.
func Check(text string) error {
	decoded, err := decode([]byte(text))
	if strings.Count(decoded, "\n") >= MaxRows {
		_, err = Read([]byte(text))
	}
	return err
}

// cutSeparatorLine blanks a first line that names the separator. It also gives the separators to try.
func cutSeparatorLine(text string) (rest, separators string) {
	if found := separatorLine.FindStringSubmatch(text); found != nil {
		return "\n" + text[len(found[0]):], found[1]
	}
	return text, "\t;,"
}

// decode gives a text whose lines end in "\n".
func decode(data []byte) (string, error) {
	text, fault := textfile.Decode(data)
	switch {
	case markup.Match(text) || bytes.IndexByte(text, 0) >= 0:
		return "", protocol.BadRequest.Errorf("this file is a workbook, a document or a picture, and not plain text; open it, and copy and paste the list, or save it as “CSV UTF-8”")
	case len(data) > MaxBytes:
		return "", protocol.BadRequest.Errorf("this list is larger than %d MB; copy and paste only the columns that are needed", MaxBytes>>20)
	case fault >= 0:
		line := 1 + strings.Count(lineEnds.Replace(string(text[:fault])), "\n")
		return "", protocol.BadRequest.Errorf("line %d has a letter that is not in UTF-8; open the file, and copy and paste the list, or save it as “CSV UTF-8”", line)
	}
	return lineEnds.Replace(string(text)), nil
}
