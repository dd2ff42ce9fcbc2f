package record

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

func TestAHeaderHasThePlayersAndTheOutcome(t *testing.T) {
	id := NewMatchID(1_700_000_000_999)
	header, err := ReadHeader([]byte(strings.Replace(sampleRecord, `"m1"`, `"`+id+`","ended":1700000005000`, 1)))
	testbed.Must(t, err)
	same(t, "the header", fmt.Sprintln(header.Match, header.Game, string(header.Options), header.Began(), header.Ended, header.People(), header.Results, header.Reason),
		id+` rps {"best_of":3} 1700000000999 1700000005000 [p1 p2] [lost lost] timeout`+"\n")

	for _, faulty := range []string{"", "{}", "[1]", "7", sampleRecord[:200], strings.Replace(sampleRecord, `"m1"`, "1", 1)} {
		_, err := ReadHeader([]byte(faulty))
		same(t, "whether this is unreadable: "+faulty, errors.Is(err, ErrUnreadable), true)
	}
}

func TestForfeitsAreReadFromTheSteps(t *testing.T) {
	for data, want := range map[string]string{
		sampleRecord: `{"out":["timeout","timeout"]}`,
		`{"seats":[{}],"moves":[{"seat":0,"forfeit":"resigned"}]}`:                                      `{"out":["resigned"],"untouched":true}`,
		`{"seats":[{},{}],"moves":[{"seat":0,"move":{"forfeit":"x"}},{"seat":1,"forfeit":"resigned"}]}`: `{"out":[null,"resigned"]}`,
		`{"seats":[{}],"moves":[{"seat":5,"forfeit":"resigned"}]}`:                                      `{"out":[null]}`,
	} {
		same(t, "the forfeits", string(protocol.Encode(ReadForfeits([]byte(data)))), want)
	}
}

func TestUnnameChangesOneSeatAndNothingElse(t *testing.T) {
	data := []byte(sampleRecord)
	unnamed := Unname(data, "p2")
	same(t, "the record", string(unnamed), strings.Replace(sampleRecord, `{"id":"p2","name":"李"}`, `{"id":"deleted1","name":"Deleted player","deleted":true}`, 1))
	same(t, "the record that was given", string(data), sampleRecord)
	same(t, "the record without a stranger", string(Unname(data, "p3")), sampleRecord)

	_, err := Verify(unnamed, testGames)
	testbed.Must(t, err)
	header, err := ReadHeader(unnamed)
	testbed.Must(t, err)
	same(t, "the people", fmt.Sprint(header.People()), "[p1]")
}
