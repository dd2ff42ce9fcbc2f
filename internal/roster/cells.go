package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/parlor/parlor/internal/sheet"
)

var (
	// bullet matches the mark of a list's item. Word's own bullets are in the area for private use.
	bullet = regexp.MustCompile(`^(?:(?:\(?\d{1,4}(?:\.-|[.):])|#\d{1,4} |\d{1,4} ?[-–] |[a-z]\) |[*+] |[-–—•·◦▪■●○‣⁃☐✓✔\x{f000}-\x{f0ff}]|\[[ x]?\]) ?)+`)
	// bareNumber is a mark only if most rows have one, since a name may start with a number.
	bareNumber = regexp.MustCompile(`^\d{1,6} `)
	// detail matches an e-mail address or a date, with its brackets.
	detail = regexp.MustCompile(`(?:[-–] )?[<(\[]?(?:[^\s<(\[]+@\S+\.\S+|\b\d{1,4}[./-]\d{1,2}[./-]\d{2,4}\b[>)\]]?)`)
	suffix = regexp.MustCompile(`^(?:(?i:[js]n?r|jun|sen|ph\.?d|esq)\.?|II|III|IV|MD)$`)
	// notName matches what a spreadsheet has in other columns, or for a missing value.
	notName = regexp.MustCompile(`(?i)^(?:(?:fe)?male|männlich|weiblich|divers|masculino|femenino|hombre|mujer|yes|no|ja|nein|sí|true|false|wahr|falsch|mrs?\.?|ms\.?|herr|frau|sra?\.?)$`)
	missing = regexp.MustCompile(`^(?:#[A-Z/0]+[!?]?|[Nn]/[Aa]|NULL|[-–—?]+)$`)
	lead    = regexp.MustCompile(`^[^:]+: `)
	lastAnd = regexp.MustCompile(`(?:^| )(?:and|und|y|&) `)
)

// cleanRows leaves in each cell only what may be part of a name.
func cleanRows(rows []sheet.Row, separator rune) []sheet.Row {
	isNumbered := len(rows) > 1 && share(rows, func(row sheet.Row) bool { return bareNumber.MatchString(row.Cells[0]) }) > 0.5
	cleaned := make([]sheet.Row, len(rows))
	for i, row := range rows {
		var cells []string
		for column, cell := range row.Cells {
			if column == 0 && isNumbered {
				cell = bareNumber.ReplaceAllString(cell, "")
			}
			if column > 0 && separator == ',' && suffix.MatchString(cell) && strings.Contains(row.Text, ", "+cell) {
				cells[len(cells)-1] += ", " + cell
				continue
			}
			cells = append(cells, clean(cell))
		}
		row.Cells = cells
		cleaned[i] = row
	}
	return cleaned
}

// clean leaves a cell as it is if it has nothing but a number, a date or an address, so that its column can be told by it.
func clean(cell string) string {
	if missing.MatchString(cell) {
		return ""
	}
	rest := bullet.ReplaceAllString(detail.ReplaceAllString(cell, ""), "")
	rest = strings.Trim(rest, " ,;")
	if rest == "" {
		return cell
	}
	return rest
}

// listedIn gives the names in a row such as "Team red: Ada, Bob and Cy".
func listedIn(row sheet.Row) []string {
	cells := slices.Clone(row.Cells)
	cells[0] = lead.ReplaceAllString(cells[0], "")
	if last := len(cells) - 1; last > 0 {
		cells = append(cells[:last], lastAnd.Split(cells[last], 2)...)
	}
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
}

// turn gives "Ada Lovelace" for "Lovelace, Ada".
func turn(cell string) (turned string, ok bool) {
	last, first, _ := strings.Cut(cell, ",")
	first = strings.TrimSpace(first)
	return first + " " + last, looksLikeName(first) && !strings.Contains(first, ",") && !suffix.MatchString(first)
}

// mayBeName is false only for what is surely no name, such as a number, a row of dashes or an e-mail address.
func mayBeName(text string) bool {
	isSign := func(r rune) bool { return unicode.IsLetter(r) || unicode.Is(unicode.So, r) }
	return strings.ContainsFunc(detail.ReplaceAllString(text, ""), isSign)
}

// looksLikeName is true of what a column of names mostly has.
func looksLikeName(cell string) bool {
	isInitial := len(cell) == 1
	return strings.ContainsFunc(cell, unicode.IsLetter) && !isInitial && !isData(cell) && !notName.MatchString(cell)
}

func isData(cell string) bool { return strings.ContainsAny(cell, "0123456789@") }

func startsWithDigit(cell string) bool { return strings.IndexFunc(cell, unicode.IsDigit) == 0 }

func hasSpace(cell string) bool { return strings.Contains(cell, " ") }
