package protocol

import (
	"strings"
	"testing"
)

const family = "👨\u200d👩\u200d👧\u200d👦"

func TestNamesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		" Zoe\u0308\u00a0\u3000\tKim\n": "Zo\u00eb Kim",
		"Ada\u202e\x1b\u2066 gnp":       "Ada gnp",
		"e\x00\u0301":                   "\u00e9",
		"Ａｄａ":                           "Ａｄａ",
		"می\u200cخواهم":                 "می\u200cخواهم",
		strings.Repeat("🇧🇷", 24):        strings.Repeat("🇧🇷", 24),
		strings.Repeat(family, 10):      strings.Repeat(family, 10),

		// These are refused.
		strings.Repeat(family, 11): "",
		strings.Repeat("x", 25):    "",
		"\u200b \u3164\u2800":      "",
		"\u0301\ufe0f":             "",
	} {
		if got, err := ParseName(typed); got != want || want == "" && Refusal(err).Code != BadName {
			t.Errorf("%+q gives %+q (%v), want %+q", typed, got, err, want)
		}
	}
}

func TestANameFromElsewhereIsCutToFit(t *testing.T) {
	for given, want := range map[string]string{
		"\tAda": "Ada", strings.Repeat(family, 30): strings.Repeat(family, 10), "\u200b": "",
		strings.Repeat(" ", 30_000) + "Ada": "Ada", strings.Repeat("x", 23) + " y": strings.Repeat("x", 23),
	} {
		if got := FitName(given); got != want {
			t.Errorf("%+q gives %+q, want %+q", given, got, want)
		}
	}
}

func TestRoomCodesAsPeoplePasteThem(t *testing.T) {
	for _, typed := range []string{
		"K7QW2M", " k7q-w2m\n", "ｋ７Ｑ\u00a0Ｗ２Ｍ", "K7Q\u2013W2M\u200b", "https://example.com/r/games/r/k7qw2m/?from=chat#top",
	} {
		if got, err := ParseRoomCode(typed); got != "K7QW2M" {
			t.Errorf("%+q gives %q (%v)", typed, got, err)
		}
	}
	for _, typed := range []string{"", "K7QW2", "K7QW2MM", "K7Q0WM", "K7}W2M", "https://example.com/"} {
		if got, err := ParseRoomCode(typed); err == nil || Refusal(err).Code != RoomNotFound {
			t.Errorf("%+q gives %q (%v)", typed, got, err)
		}
	}
}

func TestNewRoomCodesUseTheWholeAlphabet(t *testing.T) {
	seen := map[rune]bool{}
	for range 500 {
		code, err := ParseRoomCode(NewRoomCode())
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range code {
			seen[r] = true
		}
	}
	if len(seen) != len(codeAlphabet) {
		t.Fatalf("the codes use %d characters", len(seen))
	}
}
