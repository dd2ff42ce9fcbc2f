package sheet

import "strings"

// Items takes a file or a paste that is a plain list, in which line ends, tabs, semicolons and commas all part the items.
// Each item is a row of one cell, without the quotation marks that CSV may have put around it. The errors are those of [Read].
func Items(data []byte) ([]Row, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	text, named := cutSeparatorLine(text)
	separators := named + "\t;,；，、،؛"
	var items []Row
	for i, line := range strings.Split(text, "\n") {
		for item := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if item = unquote(tidy(item)); item != "" {
				items = append(items, Row{Line: i + 1, Cells: []string{item}, Text: item})
			}
		}
	}
	return items, nil
}

// unquote also takes the single mark that is left on each part of a quoted cell that had separators in it.
func unquote(item string) string {
	switch {
	case len(item) > 1 && item[0] == '"' && item[len(item)-1] == '"':
		item = strings.ReplaceAll(item[1:len(item)-1], `""`, `"`)
	case strings.Count(item, `"`) == 1:
		item = strings.Trim(item, `"`)
	}
	return strings.TrimSpace(item)
}
