package sheet

import (
	"fmt"
	"strings"
	"testing"
)

func TestEverySeparatorPartsItems(t *testing.T) {
	items, err := Items([]byte("sep=;\r\n\"sea, sky\";\"\"\r\n\r\n\"a \"\"b\"\"\"\t sun "))
	if got := fmt.Sprint(items, err); got != `[{2 [sea] sea} {2 [sky] sky} {4 [a "b"] a "b"} {4 [sun] sun}] <nil>` {
		t.Error(got)
	}
}

func TestItemsAndCheckRefuseWhatReadDoes(t *testing.T) {
	const text = "sea\ncaf\xe9"
	_, err := Items([]byte(text))
	for _, err := range []error{err, Check(text)} {
		if !strings.HasPrefix(fmt.Sprint(err), "line 2 has a letter that is not in UTF-8") {
			t.Error(err)
		}
	}
}

func TestCheckCountsRowsAndNotLines(t *testing.T) {
	if blank, filled := Check(strings.Repeat("\n", MaxRows+1)), Check(strings.Repeat("a\n", MaxRows+1)); blank != nil || filled == nil {
		t.Errorf("blank lines give %v, and filled ones %v", blank, filled)
	}
}
