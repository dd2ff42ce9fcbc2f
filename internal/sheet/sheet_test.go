package sheet

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/parlor/parlor/internal/protocol"
)

func TestRowsKeepTheirCellsAndLines(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("ä\tb\r\nc\td\r\n")
	for text, want := range map[string]string{
		"":                                     "",
		"a\nb":                                 "1:a 2:b",
		"a,b\r\nc,d\r\n":                       "1:a|b 2:c|d",
		"a;b\rc;d\r":                           "1:a|b 2:c|d",
		"\ufeffä,b":                            "1:ä|b",
		utf16:                                  "1:ä|b 2:c|d",
		"a, b\tc\nd, e\tf":                     "1:a, b|c 2:d, e|f",
		"a, b, c;d\ne, f;g":                    "1:a, b, c|d 2:e, f|g",
		"a,b;c\nd,e\nf,g":                      "1:a|b;c 2:d|e 3:f|g",
		"\"a;b\",c\n\"d;e\",f":                 "1:a;b|c 2:d;e|f",
		"sep=,\na;b,c":                         "2:a;b|c",
		"sep=|\r\na,b|c":                       "2:a,b|c",
		"\n \n;;\n;a;;\n\n\u00a0b\u00a0 c;d\n": "4:|a 6:b c|d",
		"\t\"a\"\t\tb":                         "1:|a||b",
		"\"a\nb\",\"say \"\"c\"\"\"\nd, \"e\"": `1:a b|say "c" 3:d|e`,
		"\"a\" b,c\nd,e":                       `1:"a" b|c 2:d|e`,
		"\"a,b\",c \"d\"\ne,f":                 `1:a,b|c "d" 2:e|f`,
		"\"a\nb\nc":                            `1:"a 2:b 3:c`,
		"a\u200b\u00adb\u2028c\n\x1a":          "1:ab 2:c",
	} {
		table, err := Read([]byte(text))
		var rows []string
		for _, row := range table.Rows {
			rows = append(rows, fmt.Sprintf("%d:%s", row.Line, strings.Join(row.Cells, "|")))
		}
		if got := strings.Join(rows, " "); got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestARefusalNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"a\rb\rM\xfcller":                        "line 3 has a letter that is not in UTF-8",
		"PK\x03\x04\x14\x00\x06\x00":             "not plain text",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR":    "not plain text",
		"%PDF-1.4\n1 0 obj":                      "not plain text",
		`{\rtf1\ansi a\par}`:                     "not plain text",
		"<html><table><tr><td>a":                 "not plain text",
		strings.Repeat("\xff\x00", MaxBytes):     "not plain text",
		strings.Repeat("ä", MaxBytes/2) + "\xc3": "larger than 1 MB",
		strings.Repeat("a\n", MaxRows+1):         "more than 20000 rows",
	} {
		_, err := Read([]byte(text))
		if !protocol.BadRequest.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gives %v; want %q", text, err, want)
		}
	}
}
