package protocol_test

import (
	"encoding/json"
	"maps"
	"net/http/httptest"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/clues"
	"github.com/parlor/parlor/games/hearts"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

type (
	state  = protocol.State[any, any]
	fields = testbed.Fields
)

// namesIn adds the name of each field that JSON has for a type, however deep.
func namesIn(of reflect.Type, names map[string]bool) map[string]bool {
	switch of.Kind() {
	case reflect.Pointer, reflect.Slice:
		namesIn(of.Elem(), names)
	case reflect.Struct:
		for field := range of.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				names[name] = true
			}
			namesIn(field.Type, names)
		}
	}
	return names
}

// wantSameNames holds a type's fields to those that a pattern finds in some source files.
func wantSameNames(t *testing.T, of reflect.Type, pattern string, files ...string) {
	t.Helper()
	var source []byte
	for _, file := range files {
		text, err := os.ReadFile(testbed.Path(file))
		testbed.Must(t, err)
		source = append(source, text...)
	}
	declared, used := namesIn(of, map[string]bool{}), map[string]bool{}
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(source), -1) {
		if used[match[1]] = true; !declared[match[1]] {
			t.Errorf("%s has %q; add it to %s and to static/protocol.js", files, match[1], of.Name())
		}
	}
	maps.DeleteFunc(declared, func(name string, _ bool) bool { return used[name] })
	if len(declared) > 0 {
		t.Errorf("%s lacks %v", files, slices.Sorted(maps.Keys(declared)))
	}
}

// No scene could be sure to bring out every field, so this reads the code that writes them.
func TestStateHasJustTheFieldsThatFramesAreWrittenWith(t *testing.T) {
	wantSameNames(t, reflect.TypeFor[state](), `[{,]"(\w+)":`, "internal/table/frame.go")
}

func TestRequestHasJustTheFieldsThatTheServerReads(t *testing.T) {
	wantSameNames(t, reflect.TypeFor[protocol.Request](), `\bf\.\w+\("(\w+)"`, "internal/protocol/request.go", "internal/protocol/tournament.go")
}

func TestAllThatTheServerSendsFitsItsType(t *testing.T) {
	h, err := hub.Open(hub.Config{Games: []*games.Game{chess.Game, hearts.Game, clues.Game}, Data: t.TempDir(), Limits: hub.Limits{Rate: -1}})
	testbed.Must(t, err)
	defer h.Close()
	web := httptest.NewServer(h)
	defer web.Close()
	site := testbed.Site{URL: web.URL}
	ada, lin, sam := site.Hello(t, "Ada"), site.Hello(t, "Lin"), site.Hello(t, "Sam")
	fits[protocol.Welcome](t, ada.Welcome)
	fits[protocol.OK](t, ada.Send("link", nil).Message)
	fits[protocol.Error](t, ada.Resign().Message)

	room := ada.Create("chess", fields{"host": true, "public": true, "bank": 3600, "increment": 1, "level": 2, "chat": "phrases"})
	lin.Join(room).WantOK()
	testbed.StartMatch(ada, lin)
	ada.Move(0, "f2f3").WantOK()
	ada.Send("offer", fields{"kind": "draw", "n": 1}).WantOK()
	lin.Sees("offers.draw", "[0]")
	lin.Send("offer", fields{"kind": "draw", "n": 0, "on": false}).WantOK()
	ada.Sees("declined.draw", "[0]")
	ada.Chat("Hello!").WantOK()
	sam.Send("watch", fields{"room": room, "past": true}).WantOK()
	fits[protocol.Chat](t, sam.Gets("chat", "past", "true"))
	sam.Queue("hearts").WantOK()
	lin.Send("lobby", nil).WantOK()
	fits[protocol.Lobby](t, lin.Gets("lobby", "[rooms.#,waiting.#]", "[1,1]"))
	fits[protocol.Places](t, lin.Next("places"))
	lin.Move(0, "e7e5").WantOK()
	ada.Move(1, "g2g4").WantOK()
	lin.Move(1, "d8h4").WantOK()
	ada.Send("settle", fields{"locked": true}).WantOK()
	ada.Send("remove", fields{"player": lin.ID}).WantOK()
	fits[protocol.Left](t, lin.Next("left"))

	ada.Create("clues", fields{"days": 1})
	lin.Join(ada.Create("hearts", fields{"bots": 2, "host": true, "clock": 600})).WantOK()
	testbed.StartMatch(ada, lin)
	lin.Move(0, lin.State().You.Moves[0]).WantOK()
	ada.Close()
	lin.Await("Ada to be missed", func(s testbed.State) bool { return s.Get("seats.0.removable_ms").Exists() })
	lin.Resign().WantOK()
	lin.Sees("seats.1.away", "true")

	cup := sam.Send("organize", fields{"name": "Cup", "game": "chess", "format": "swiss", "chat": "off", "wait": 600})
	fits[protocol.OK](t, cup.Message)
	code := fields{"tournament": cup.Get("tournament").Str}
	sam.Send("enter", code).WantOK()
	lin.Send("enter", code).WantOK()
	sam.Send("begin", code).WantOK()
	paired := sam.Gets("tournament", "live.#", "1")
	fits[protocol.Tournament](t, paired)
	sam.Join(paired.Get("room").Str).WantOK()
	sam.State()

	for _, s := range slices.Concat(ada.States(), lin.States(), sam.States()) {
		fits[state](t, s.Message)
	}
}

// fits checks that T has a place of the right kind for each field of a message.
func fits[T any](t *testing.T, message testbed.Message) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(message.Raw))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(new(T)); err != nil {
		t.Errorf("%v in %s", err, message.Raw)
	}
}
