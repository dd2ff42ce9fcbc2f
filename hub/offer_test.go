package hub_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			t.Fatalf("%q is in …%.300s", part, text[max(0, at-100):])
		}
	}
}

func TestAGameThatIsNotOnOfferStillOpensItsRoomsAndRecords(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	before := open(t, hub.Config{Data: data})
	ada, lin := before.Hello(t, "Ada"), before.Hello(t, "Lin")
	room := ada.Create("dice")
	lin.Join(room).WantOK()
	match := resignedMatch(ada, lin)
	same(t, "whether the catalog has others", before.JSON(t, "/api/games").Get("others").Exists(), false)
	testbed.Must(t, before.hub.Close())

	n := open(t, hub.Config{Data: data, Offer: []string{"chess", " RPS", "chess"}})
	same(t, "the catalog", n.JSON(t, "/api/games").Get("[games.#.id,others.#.id]").Raw, `[["chess","rps"],["dice","blackjack"]]`)
	ada = ada.Again(n.Site)
	ada.Send("create", fields{"game": "dice"}).WantError("unknown_game")
	ada.Send("queue", fields{"game": "dice"}).WantError("unknown_game")
	ada.Send("organize", fields{"game": "dice", "name": "Cup", "format": "knockout"}).WantError("unknown_game")
	ada.Join(room).WantOK()
	ada.Sees("game", `"dice"`)
	for _, path := range []string{"/api/matches/" + match + "/views", "/games/dice/board.js", "/api/leaderboard?game=dice"} {
		n.Get(t, path)
	}
	ada.Create("rps")
}

func TestAFaultyOfferOrNameIsRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		cfg         hub.Config
		field, want string
	}{
		{hub.Config{Offer: []string{"dice", "poker"}}, "Offer", `there is no game "poker"; the games are dice, rps`},
		{hub.Config{SiteName: "two\nlines"}, "SiteName", `not "two\nlines"`},
		{hub.Config{SiteName: strings.Repeat("é", 41)}, "SiteName", "up to 40 characters"},
	} {
		c.cfg.Games, c.cfg.Data = []*games.Game{dice.Game, rps.Game}, t.TempDir()
		_, err := hub.Open(c.cfg)
		wrong, ok := errors.AsType[*hub.ConfigError](err)
		if !ok || wrong.Field != c.field || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s in the field %s", err, c.want, c.field)
		}
	}
}

func TestASitesNameStandsForParlorAndStaysText(t *testing.T) {
	t.Parallel()
	const written = "Tom &amp; &#34;&lt;b&gt;"
	n := open(t, hub.Config{SiteName: `Tom & "<b>` + "\n"})
	ada := n.Hello(t, "Ada")
	front, preview := n.Get(t, "/"), n.Get(t, "/r/"+ada.Create("dice"))
	contains(t, front, "<title>"+written+"</title>", `"og:site_name" content="`+written+`"`)
	contains(t, preview, `come and play on `+written+`"`)
	scripts := "/v/" + ada.Welcome.Get("build").Str + "/static/"
	for _, file := range []string{"main.js", "start.js", "tournament/page.js", "icon.svg", "icon-turn.svg"} {
		lacks(t, n.Get(t, scripts+file), "Parlor")
	}
	testbed.Must(t, n.hub.Close())
	busy := get(t, n.With("Accept", "text/html"), "/").Body
	contains(t, busy, written+" is busy")
	lacks(t, front+preview+busy, "Parlor", "<b>")
}

func TestManyOptionsMakeASmallCatalogOrAWarning(t *testing.T) {
	t.Parallel()
	withFlags := func(count int, seats func(games.Options) []int) node {
		def := games.Def[int, int]{ID: "flags", Title: "Flags", Seats: seats, New: func(games.Setup, *games.Rand) games.State[int, int] { return nil }}
		for i := range count {
			def.Options = append(def.Options, games.Option{Name: fmt.Sprint("f", i), Choices: []games.Choice{{Value: 0}, {Value: 1}}})
		}
		return open(t, hub.Config{Games: []*games.Game{games.Define(def)}})
	}
	const warning = "each combination of the options"
	n := withFlags(14, nil)
	same(t, "whether the catalog is small, and the warnings", []any{len(n.Get(t, "/api/games")) < 2000, n.log.count(warning)}, []any{true, 0})
	ada := n.Hello(t, "Ada")
	ada.Create("flags", fields{"options": fields{"f13": 1}})
	ada.Sees("[options.f12,options.f13]", "[0,1]")

	n = withFlags(9, func(options games.Options) []int { return []int{2 + strings.Count(fmt.Sprint(options), ":1")} })
	same(t, "the warnings", n.log.count(warning), 1)
}

func TestALobbyCanHideWhoIsOnline(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{HideOnline: true})
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	ada.Create("dice", fields{"public": true})
	lin.Send("lobby", nil).WantOK()
	message := lin.Gets("lobby", "[online,players,rooms.0.seats]", `[2,[],[{"online":true,"ready":false,"bot":false},null]]`)
	lacks(t, message.Raw+n.Get(t, "/api/lobby"), "Ada", "Lin", ada.Welcome.Get("player.id").Str)
}
