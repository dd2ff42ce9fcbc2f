package table

import (
	"math"
	"testing"

	"github.com/parlor/parlor/internal/record"
)

func TestAStrangerWhoIsErasedDoesNotPassForAPairedPlayerWhoWas(t *testing.T) {
	for _, test := range []struct {
		second string // of those whom the queue paired
		counts bool
	}{{"bo", true}, {record.Nobody(1).ID, false}} {
		room := Table{Match: new(record.Record)}
		room.Paired = []string{"ada", test.second}
		room.Public, room.Match.Seats = true, []Player{{ID: "ada"}, {ID: "bo"}}
		if counts := room.Erase("bo", math.MaxInt64).Table.IsCounted(); counts != test.counts {
			t.Errorf("with Ada and %s paired, her match with Bo counts: %t", test.second, counts)
		}
	}
}
