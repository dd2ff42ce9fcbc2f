package table

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/tidwall/gjson"
)

func TestTheVersionTellsANewerEventFromADamagedOne(t *testing.T) {
	newer := fmt.Sprint(`"v":`, eventVersion+1)
	for data, want := range map[string]error{
		`{"op":"resume"}`:                           nil,
		string(Resume().Encode(nil)):                nil,
		`{"op":"resume",` + newer + `}`:             ErrNewer,
		`{"op":"resume","bonus":5,` + newer + `}`:   ErrNewer,
		`{"table":{"seed":"no hex"},` + newer + `}`: ErrNewer,
		`{"op":"resume","bonus":5}`:                 ErrDamaged,
		`{"op":"resume","v":3,"seat":"first"}`:      ErrDamaged,
		`{"op":"resume",` + newer + `,"seat":`:      ErrDamaged,
	} {
		if _, err := Decode([]byte(data)); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", data, err, want)
		}
	}
}

func TestHintsAreReadInAnEventOrAfterOneWithNoVersion(t *testing.T) {
	for stored, want := range map[string]string{
		`{"op":"move","seat":1,"move":"roll"}{"drawn":[0,3]}`: `{"op":"move","v":5,"seat":1,"move":"roll","drawn":[0,3]}`,
		`{"op":"free"}{"from":7,"removed":["p1"]}`:            `{"op":"free","v":5,"from":7,"removed":["p1"]}`,
	} {
		same(t, "the event, stored again", string(must(Decode([]byte(stored))).Encode(nil)), want)
		same(t, "the event, stored once more", string(must(Decode([]byte(want))).Encode(nil)), want)
	}
}

func TestEveryStoredFieldOfATableKeepsItsName(t *testing.T) {
	const stored = `{"op":"table","v":5,"table":{"format":1,"game":"dice","options":{},"clock":1,"public":true,"paired":["p0"],
	"seats":[{"player":{"id":"p0","name":"Ada"},"ready":true,"salt":"s","wins":1,"n":2,"away":true,"asides":3,"choosing":true}],
	"seed":"0000000000000000000000000000000000000000000000000000000000000000","clock_from":4,"bank":5,"increment":6,"days":7,"turns":8,
	"banks":[9],"forgiven":[11],"paused":true,"turn_from":[10],"level":2,"offers":{"draw":{"agreed":[0],"declined":[1]}},"lapses":3,
	"teams":[0],"held":true,"last_offer":{"kind":"draw","seat":0,"how":"lapsed"},
	"hosted":true,"host":"p0","chat":"off","locked":true,"barred":["p9"],"unlisted":true,"reserved":["p0"],"tag":"t","wait":60,"tournament":"K7QW2M"}}`
	again := must(Decode([]byte(stored))).Encode(nil)
	if !reflect.DeepEqual(gjson.ParseBytes(again).Value(), gjson.Parse(stored).Value()) {
		t.Errorf("it is stored again as %s", again)
	}
}
