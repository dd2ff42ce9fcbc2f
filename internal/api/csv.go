package api

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"regexp"
)

// formula matches how a cell begins that a spreadsheet would run, in either width. One that splits
// lines at semicolons or tabs ignores our quotes, so for it a cell also begins after each of those.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([" ]*[=+\-@＝＋－＠])`)

// writeCSV writes a file for a spreadsheet, which needs the byte order mark to read it as UTF-8.
func writeCSV(w http.ResponseWriter, name string, rows [][]any) error {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	table := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			if text, isText := cell.(string); isText {
				cell = formula.ReplaceAllString(text, "$1'$2")
			}
			table[i] = append(table[i], fmt.Sprint(cell))
		}
	}
	_, _ = w.Write([]byte("\uFEFF")) // an error in writing could not be answered
	_ = csv.NewWriter(w).WriteAll(table)
	return nil
}
