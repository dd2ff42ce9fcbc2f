package protocol

import (
	"encoding/json"
	"strings"
	"testing"
)

var malformed = map[string]string{
	``:                       "one JSON object",
	`{"type":"ping"} {}`:     "one JSON object",
	`[{"type":"ping"}]`:      "one JSON object",
	`{"Type":"ping"}`:        "type must be given",
	`{"type":"dance"}`:       "type must be one that",
	`{"type":"ping","id":7}`: "id must be a string",
	`{"type":"ping","id":"` + strings.Repeat("x", 65) + `"}`:    "id must be at most",
	`{"type":"chat","text":"` + strings.Repeat("é", 501) + `"}`: "text must be 1 to 500",
	`{"type":"hello","name":["Ada"]}`:                           "name must be a string",
	`{"type":"join"}`:                                           "room must be given",
	`{"type":"ready","salt":"a:b"}`:                             "salt must be",
	`{"type":"ready","salt":"ok\n"}`:                            "salt must be",
	`{"type":"move","n":0.5,"move":"roll"}`:                     "n must be a whole number",
	`{"type":"move","n":0,"move":null}`:                         "move must be given",
	`{"type":"create","game":"dice","sit":"no"}`:                "sit must be true or false",
	`{"type":"queue","game":"dice","options":[]}`:               "options must be an object",
	`{"type":"arrange","seats":[],"teams":[0,null]}`:            "teams must be a list",
	`{"type":"arrange","seats":[],"teams":"red"}`:               "teams must be a list",
	`{"type":"arrange"}`:                                        "seats must be a list",
	`{"type":"arrange","seats":"bot"}`:                          "seats must be a list",
	`{"type":"arrange","seats":["bot",1]}`:                      "seats must be a list",
	`{"type":"arrange","seats":[""]}`:                           "seats must be a list",
	`{"type":"remove"}`:                                         "player must be a player's id",
	`{"type":"remove","player":"p1","bar":1}`:                   "bar must be true or false",
	`{"type":"settle","chat":"loud"}`:                           "chat must be on, phrases or off",
	`{"type":"settle","locked":"yes"}`:                          "locked must be true or false",
	`{"type":"create","game":"dice","chat":""}`:                 "chat must be on, phrases or off",
	`{"type":"join","room":"K7QW2M","seat":"1"}`:                "seat must be a whole number",
	`{"type":"quit"}`:                                           "room must be given",
	`{"type":"vacate"}`:                                         "seat must be given",
}

var wellFormed = []string{
	` {"id":"","type":"ping","name":7,"later":{"type":"move"}} `,
	`{"type":"hello","name":"Ada","token":null}`,
	`{"type":"create","game":"rps","options":{"best_of":3.0},"seats":2.0,"clock":1e30,"public":true}`,
	`{"type":"move","n":3,"move":{"from":[1,2]}}`,
	`{"\u0074ype":"lobby"}`,
}

func TestAMalformedRequestIsToldWhy(t *testing.T) {
	for message, want := range malformed {
		if _, err := Decode([]byte(message)); err == nil || Refusal(err).Code != BadRequest || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s gives %v, want %q", message, err, want)
		}
	}
}

func TestARequestIsReadInAnySpelling(t *testing.T) {
	var r []*Request
	for _, message := range wellFormed {
		request, err := Decode([]byte(message))
		if err != nil {
			t.Fatalf("%s: %v", message, err)
		}
		r = append(r, request)
	}
	table := r[2].Table
	for i, right := range []bool{
		r[0].Type == "ping" && r[0].ID != nil,
		r[1].Name == "Ada" && r[1].Token == "" && r[1].ID == nil,
		table.Options["best_of"] == 3.0 && *table.Seats == 2 && *table.Clock > 86400 && table.Bots == nil && table.Public && table.Sit,
		r[3].N == 3 && string(r[3].Move) == `{"from":[1,2]}`,
		r[4].Type == "lobby" && r[4].On,
	} {
		if !right {
			t.Errorf("%s is read as %+v", wellFormed[i], r[i])
		}
	}
}

func TestARefusalKeepsTheRequestsID(t *testing.T) {
	if r, err := Decode([]byte(`{"id":"a1","type":7}`)); err == nil || *r.ID != "a1" {
		t.Fatalf("got %+v, %v", r, err)
	}
}

func FuzzDecode(f *testing.F) {
	for message := range malformed {
		f.Add([]byte(message))
	}
	for _, message := range wellFormed {
		f.Add([]byte(message))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		r, err := Decode(message)
		switch {
		case err != nil && Refusal(err).Code != BadRequest:
			t.Fatalf("the error is %v", err)
		case r.ID != nil && len(*r.ID) > maxID:
			t.Fatalf("the id is %q", *r.ID)
		case err == nil && (json.Unmarshal(message, new(map[string]json.RawMessage)) != nil || r.Type == "move" && !json.Valid(r.Move) || !ValidSalt(r.Salt)):
			t.Fatalf("accepted as %+v", r)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	message := []byte(`{"type":"move","id":"m17","n":17,"move":"roll"}`)
	b.Run("by field", func(b *testing.B) {
		for b.Loop() {
			_, _ = Decode(message)
		}
	})
	b.Run("encoding/json", func(b *testing.B) {
		for b.Loop() {
			_ = json.Unmarshal(message, new(map[string]json.RawMessage))
		}
	})
}
