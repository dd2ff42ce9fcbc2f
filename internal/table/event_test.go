package table

import (
	"errors"
	"fmt"
	"testing"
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
		`{"op":"resume","v":2,"seat":"first"}`:      ErrDamaged,
		`{"op":"resume",` + newer + `,"seat":`:      ErrDamaged,
	} {
		if _, err := Decode([]byte(data)); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", data, err, want)
		}
	}
}

func TestHintsAreReadInAnEventOrAfterOneWithNoVersion(t *testing.T) {
	for stored, want := range map[string]string{
		`{"op":"move","seat":1,"move":"roll"}{"drawn":[0,3]}`: `{"op":"move","v":2,"seat":1,"move":"roll","drawn":[0,3]}`,
		`{"op":"free"}{"from":7,"removed":["p1"]}`:            `{"op":"free","v":2,"from":7,"removed":["p1"]}`,
	} {
		same(t, "the event, stored again", string(must(Decode([]byte(stored))).Encode(nil)), want)
		same(t, "the event, stored once more", string(must(Decode([]byte(want))).Encode(nil)), want)
	}
}
