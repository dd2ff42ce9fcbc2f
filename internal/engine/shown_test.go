package engine

import (
	"encoding/json"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
)

func sumOf(view string) uint32 {
	sum, _ := sumValue([]byte(view), 0, fnvOffset)
	return sum
}

func TestAChecksumIgnoresOnlySpelling(t *testing.T) {
	seen := map[uint32]string{}
	for _, spellings := range [][]string{
		{`{"a":1,"b":[{"c":true,"d":"x"},{}]}`, `{"b":[{"d":"x","c":true},{}],"a":1}`},
		{`{"a":"<é\"}"}`, `{"\u0061":"\u003c\u00e9\u0022}"}`},
		{`{"a":null,"b":0}`, `{"a":[],"b":0}`},
		{`{"a":1,"b":2}`}, {`{"a":2,"b":1}`}, {`{"a":"1","b":2}`}, {`{"a":{"b":2}}`},
		{`[1,2]`}, {`[2,1]`}, {`[12]`}, {`[[1],2]`}, {`["a","b"]`}, {`["ab"]`}, {`[{"a":1},{"a":2}]`}, {`[{"a":2},{"a":1}]`},
	} {
		sum := sumOf(spellings[0])
		if other, taken := seen[sum]; taken {
			t.Errorf("%s has the sum of %s", spellings[0], other)
		}
		seen[sum] = spellings[0]
		if last := spellings[len(spellings)-1]; sumOf(last) != sum {
			t.Errorf("%s has another sum than %s", last, spellings[0])
		}
	}
}

func rolledDice(rolls int) *Match {
	m := Of(dice.Game).Start(Deal{Salts: make([]string, 2)})
	for i := range rolls {
		Must(m.View(i % 2))
		Must(0, m.Play(i%2, json.RawMessage(`"roll"`)))
	}
	return m
}

func TestStoredChecksumsNeverChange(t *testing.T) {
	if got := sumOf(`{"a":[1,null,{"b":"é\n"}],"c":false}`); got != 3664878674 {
		t.Errorf("that of a view is %d", got)
	}
	if got := rolledDice(3).ChecksumOfAll(); got != 579806997 {
		t.Errorf("that of all seats is %d", got)
	}
}

func TestAChecksumIsOfThePresentView(t *testing.T) {
	m := rolledDice(4)
	if got, want := m.Checksum(0), sumOf(string(Must(m.View(games.Spectator)))); got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

// BenchmarkChecksum gives what a move of dice pays, and BenchmarkChecksumOfDeal what the start of its match does.
func BenchmarkChecksum(b *testing.B) {
	m := rolledDice(5)
	Must(m.View(1))
	for b.Loop() {
		m.Checksum(1)
	}
}

func BenchmarkChecksumOfDeal(b *testing.B) {
	for b.Loop() {
		rolledDice(0).ChecksumOfAll()
	}
}
