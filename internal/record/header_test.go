package record

import (
	"encoding/json"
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
	const alone, people, computer = `"seats":[{}],`, `"seats":[{},{}],`, `"seats":[{"bot":true},{}],`
	const resigns = `{"seat":1,"forfeit":"resigned"}`
	for _, test := range [][2]string{
		{alone + `"moves":[{"seat":0,"forfeit":"resigned"}]`, `{"out":["resigned"],"untouched":true}`},
		{alone + `"reason":"played","moves":[]`, `{"out":[null]}`},
		{alone + `"moves":[{"seat":5,"forfeit":"resigned"}]`, `{"out":[null]}`},
		{people + `"moves":[{"seat":0,"move":{"forfeit":"x"}},` + resigns + `]`, `{"out":[null,"resigned"]}`},
		{computer + `"moves":[{"seat":0,"move":1},` + resigns + `]`, `{"out":[null,"resigned"],"untouched":true}`},
		{computer + `"moves":[{"seat":1,"move":1},` + resigns + `]`, `{"out":[null,"resigned"]}`},
		{computer + `"reason":"abandoned","moves":[{"seat":1,"move":1,"auto":true},{"seat":0,"end":"abandoned"}]`, `{"out":[null,null],"untouched":true}`},
	} {
		data, header := []byte("{"+test[0]+"}"), Header{}
		testbed.Must(t, json.Unmarshal(data, &header))
		same(t, test[0], string(protocol.Encode(header.ReadForfeits(data))), test[1])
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
