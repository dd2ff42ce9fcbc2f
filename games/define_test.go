package games_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

func wantPanic(t *testing.T, words string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, words) {
			t.Errorf("the panic is %s, want one with %q", got, words)
		}
	}()
	f()
}

func TestDefineFillsInDefaults(t *testing.T) {
	got, err := json.Marshal(engine.Of(games.Define(tallyDef())).Info())
	want := `{"id":"tally","title":"Tally","summary":"","version":1,"options":[],` +
		`"variants":[{"options":{},"seats":[2]}],"solo_label":"Play the computer","clocks":[{"clock":60}]}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestDefineRefusesAFaultyDescription(t *testing.T) {
	type def = games.Def[int, tallyView]
	for _, c := range []struct {
		want  string
		spoil func(*def)
	}{
		{"an ID", func(d *def) { d.ID = "" }},
		{"an ID", func(d *def) { d.ID = "../Tally" }},
		{"a Title", func(d *def) { d.Title = "" }},
		{"needs New", func(d *def) { d.New = nil }},
		{"size needs choices", func(d *def) { d.Options = []games.Option{{Name: "size"}} }},
		{"size needs choices", func(d *def) { d.Options = []games.Option{{Name: "size", Choices: []games.Choice{{Value: 1.5}}}} }},
		{"at least one seat", func(d *def) { d.Seats = func(games.Options) []int { return nil } }},
		{"at least one seat", func(d *def) { d.Seats = func(games.Options) []int { return []int{2, 0} } }},
		{"a lower Version", func(d *def) { d.Earlier = []*games.Game{games.Define(tallyDef())} }},
		{"the same ID", func(d *def) { d.ID, d.Version, d.Earlier = "other", 2, []*games.Game{games.Define(tallyDef())} }},
	} {
		d := tallyDef()
		c.spoil(&d)
		wantPanic(t, c.want, func() { games.Define(d) })
	}
}

func TestEveryEarlierVersionIsFound(t *testing.T) {
	version := func(n int, earlier ...*games.Game) *games.Game {
		def := tallyDef()
		def.Version, def.Earlier = n, earlier
		return games.Define(def)
	}
	first := version(1)
	second := version(2, first)
	fourth := version(4, second)
	for n, want := range []*engine.Game{nil, engine.Of(first), engine.Of(second), nil, engine.Of(fourth), nil} {
		if engine.Of(fourth).AtVersion(n) != want {
			t.Errorf("version %d is not the game that was defined with it", n)
		}
	}
}

func gameWithOptions() *games.Game {
	def := tallyDef()
	def.Options = []games.Option{
		{Name: "pace", Choices: []games.Choice{{Value: "slow"}, {Value: "fast"}}},
		{Name: "size", Choices: []games.Choice{{Value: 3}, {Value: 4}, {Value: 5}}},
		{Name: "open", Choices: []games.Choice{{Value: false}, {Value: true}}},
	}
	def.Seats = func(options games.Options) []int { return []int{options["size"].(int)} }
	return games.Define(def)
}

func variant(t *testing.T, asked string) (engine.Variant, error) {
	t.Helper()
	var options games.Options
	if err := json.Unmarshal([]byte(asked), &options); err != nil {
		t.Fatal(err)
	}
	return engine.Of(gameWithOptions()).Variant(options)
}

func TestVariantFillsInDefaultsAndGivesTheAuthorsTypes(t *testing.T) {
	for asked, want := range map[string]games.Options{
		`null`:                                 {"pace": "slow", "size": 3, "open": false},
		`{"size":4}`:                           {"pace": "slow", "size": 4, "open": false},
		`{"open":true,"pace":"fast","size":5}`: {"pace": "fast", "size": 5, "open": true},
	} {
		got, err := variant(t, asked)
		if err != nil || !reflect.DeepEqual(got, engine.Variant{Options: want, Seats: []int{want["size"].(int)}}) {
			t.Errorf("%s gives %v, %v; want %v", asked, got, err, want)
		}
	}
}

func TestVariantFindsEveryCombination(t *testing.T) {
	game := gameWithOptions()
	if n := len(engine.Of(game).Info().Variants); n != 2*3*2 {
		t.Fatalf("there are %d variants", n)
	}
	for _, want := range engine.Of(game).Info().Variants {
		if got, err := engine.Of(game).Variant(want.Options); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v gives %v, %v", want, got, err)
		}
	}
}

func TestOfManyOptionsOnlyThoseThatChangeTheSeatsAreCombined(t *testing.T) {
	def := tallyDef()
	for i := range 70 {
		def.Options = append(def.Options, games.Option{Name: fmt.Sprint("flag", i), Choices: []games.Choice{{Value: false}, {Value: true}}})
	}
	def.Seats = func(options games.Options) []int {
		if options["flag0"] == true && !slices.Contains(slices.Collect(maps.Values(options)), any(false)) {
			panic("not all at once")
		}
		if options["flag3"] == true && options["flag40"] == true {
			return []int{4}
		}
		return []int{2}
	}
	game := games.Define(def)
	var listed []any
	for _, v := range engine.Of(game).Info().Variants {
		listed = append(listed, []any{len(v.Options), v.Options["flag3"], v.Options["flag40"], v.Seats})
	}
	if want := "[[70 false false [2]] [70 false true [2]] [70 true false [2]] [70 true true [4]]]"; fmt.Sprint(listed) != want {
		t.Errorf("the variants are %v", listed)
	}
	got, err := engine.Of(game).Variant(games.Options{"flag3": true, "flag40": true, "flag69": true})
	if err != nil || got.Options["flag69"] != true || got.Options["flag68"] != false || got.Seats[0] != 4 {
		t.Errorf("one that is not listed is %v, %v", got, err)
	}
	for name := range got.Options {
		got.Options[name] = true
	}
	if _, err := engine.Of(game).Variant(got.Options); !strings.Contains(fmt.Sprint(err), "Seats of tally panicked: not all at once") {
		t.Errorf("one that the game cannot take gives %v", err)
	}
}

func TestVariantNamesWhatIsWrong(t *testing.T) {
	const sizes = "the option size must be one of 3, 4, 5"
	for asked, want := range map[string]string{
		`{"colour":"red"}`: `tally has no option "colour"`,
		`{"pace":"Slow"}`:  `the option pace must be one of "slow", "fast"`,
		`{"size":"4"}`:     sizes,
		`{"size":4.5}`:     sizes,
		`{"size":null}`:    sizes,
		`{"size":[4]}`:     sizes,
	} {
		if _, err := variant(t, asked); err == nil || err.Error() != want {
			t.Errorf("%s gives %v, want %s", asked, err, want)
		}
	}
}
