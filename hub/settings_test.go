package hub_test

import (
	"errors"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

const allSettings = "[name,games,chat,members_only,keep_days,fixed]"

func (n node) set(t *testing.T, change string) {
	t.Helper()
	n.admin(t, "PATCH", "/admin/settings", change, http.StatusOK)
}

func TestANewNameAndOfferReachEveryPageAndTheQueue(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		a.lists(t, "settings", allSettings, `["Parlor",["dice","rps","blackjack","chess"],"on",false,0,[]]`)
		a.lists(t, "settings", "all_games.#(casino==true)#", `[{"id":"blackjack","title":"Blackjack","casino":true}]`)
		ada, lin, kim := b.Hello(t, "Ada"), b.Hello(t, "Lin"), b.Hello(t, "Kim")
		room := ada.Create("dice")
		lin.Queue("dice").WantOK()
		kim.Queue("rps").WantOK()
		contains(t, b.Get(t, "/"), ada.Welcome.Get("site_version").Str)

		a.set(t, `{"name":" Class 4b ","games":["RPS","chess"]}`)
		same(t, "the catalog at once", a.JSON(t, "/api/games").Get("[games.#.id,others.#.id]").Raw, `[["rps","chess"],["dice","blackjack"]]`)
		b.lists(t, "settings", "[name,games]", `["Class 4b",["rps","chess"]]`)
		version := a.Hello(t, "Joe").Welcome.Get("site_version")
		ada.Gets("site", "site_version", version.Raw)
		lacks(t, ada.Welcome.Raw, version.Str)
		contains(t, b.Get(t, "/r/"+room), "come and play on Class 4b", version.Str)

		lin.Gets("error", "code", `"unknown_game"`)
		b.shows(t, "/api/lobby", "[queues.dice,queues.rps]", `[1]`)
		lin.Send("create", fields{"game": "dice"}).WantError("unknown_game")
		lin.Queue("dice").WantError("unknown_game")
		lin.Send("organize", fields{"game": "dice", "name": "Cup", "format": "knockout"}).WantError("unknown_game")
		lin.Join(room).WantOK()
	})
}

func TestLowerChatHoldsInRoomsThatAreOpen(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := b.Hello(t, "Ada"), b.Hello(t, "Lin")
		lin.Watch(ada.Create("dice")).WantOK()
		a.set(t, `{"chat":"off"}`)
		for _, c := range []*testbed.Client{ada, lin} {
			c.Gets("site", "[chat,site_version]", `["off",`+c.Welcome.Get("site_version").Raw+`]`)
			c.Sees("chat", `"off"`)
			c.Chat("anything").WantError("forbidden")
		}
		same(t, "the limit in a welcome", b.Hello(t, "Kim").Welcome.Get("chat").Str, "off")
		a.set(t, `{"chat":"on"}`)
		ada.Gets("site", "chat", "")
		ada.Chat("anything").WantOK()
	})
}

func TestMembersOnlyCanBeSwitchedOnAndOff(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada := b.Hello(t, "Ada")
		a.set(t, `{"members_only":true}`)
		same(t, "the close code", ada.CloseCode(), 1008)
		b.Dial(t).Send("hello", fields{"name": "Lin"}).WantError("bad_auth")
		same(t, "the lobby's status", b.Status("/api/lobby"), http.StatusUnauthorized)
		contains(t, b.Get(t, "/"), `data-guests="false"`)
		b.set(t, `{"members_only":false}`)
		ada.Again(b.Site)
		lacks(t, b.Get(t, "/"), `data-guests="false"`)
	})
}

func TestOwnersWhoChangeDifferentSettingsAtOnceAllWin(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		var owners sync.WaitGroup
		for i, change := range []hub.SettingsChange{
			{Name: new("Club")}, {Games: []string{"chess"}}, {Chat: new("phrases")}, {MembersOnly: new(true)}, {KeepDays: new(90.0)},
		} {
			owners.Go(func() {
				if _, err := []node{a, b}[i%2].hub.ChangeSettings(change); err != nil {
					t.Error(err)
				}
			})
		}
		owners.Wait()
		for _, n := range []node{a, b} {
			n.lists(t, "settings", allSettings, `["Club",["chess"],"phrases",true,90,[]]`)
		}
	})
}

func TestAFaultyChangeOfSettingsChangesNothing(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{AdminToken: adminToken})
	for change, cause := range map[string]string{
		`"games":[]`: "at least one game", `"games":["poker"]`: "the games are dice", `"chat":"some"`: "on, phrases or off", `"name":"a\nb"`: "one line",
		`"keep_days":-1`: "whole number", `"keep_days":0.9`: "whole number", `"keep_days":1e9`: "whole number", `"keep_days":"90"`: "a number", `"keep":90`: "unknown field",
	} {
		contains(t, n.admin(t, "PATCH", "/admin/settings", `{"members_only":true,`+change+`}`, http.StatusBadRequest).Raw, cause)
	}
	same(t, "members only", n.hub.Settings().MembersOnly, false)
}

func TestSettingsOutliveARestartAndAFlagWins(t *testing.T) {
	t.Parallel()
	cfg := hub.Config{Data: t.TempDir(), AdminToken: adminToken}
	n := open(t, cfg)
	n.set(t, `{"name":"Club","games":["rps","dice"],"chat":"off","members_only":true,"keep_days":90}`)
	restart := func(cfg hub.Config, want string) {
		t.Helper()
		testbed.Must(t, n.hub.Close())
		n = open(t, cfg)
		n.lists(t, "settings", allSettings, want)
	}

	flagged := cfg
	flagged.SiteName, flagged.Offer, flagged.Chat, flagged.Guests, flagged.Keep = "Parlor", []string{"chess"}, "on", true, -1
	restart(flagged, `["Parlor",["chess"],"on",false,0,["chat","games","keep_days","members_only","name"]]`)
	for change, flag := range map[string]string{
		`{"name":"Club"}`: "--site-name", `{"games":["rps"]}`: "--games", `{"chat":"off"}`: "--chat", `{"members_only":true}`: "--no-guests", `{"keep_days":1}`: "--keep",
	} {
		contains(t, n.admin(t, "PATCH", "/admin/settings", change, http.StatusBadRequest).Raw, flag)
	}
	_, err := n.hub.ChangeSettings(hub.SettingsChange{Chat: new("off")})
	same(t, "whether the method's error is ErrInvalid", errors.Is(err, hub.ErrInvalid), true)
	n.set(t, `{"name":"Parlor","games":["chess"],"chat":"on","members_only":false,"keep_days":0}`)

	restart(cfg, `["Club",["rps","dice"],"off",true,90,[]]`)
	contains(t, n.Get(t, "/"), "<title>Club</title>", `data-guests="false"`)
	cfg.Games = []*games.Game{chess.Game, dice.Game}
	restart(cfg, `["Club",["dice"],"off",true,90,[]]`)
	cfg.Games, cfg.Keep = []*games.Game{chess.Game}, 12*time.Hour
	restart(cfg, `["Club",["chess"],"off",true,0.5,["keep_days"]]`)
	n.set(t, `{"keep_days":0.5}`)
}

func TestKeepingResultsForLessTimeDropsThoseFromBefore(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	stocked := storetest.Open(t, data)
	paths := map[int]string{}
	for _, days := range []int{100, 50, 10} {
		match := storetest.Record(time.Now().AddDate(0, 0, -days).UnixMilli(), "ada", "lin")
		testbed.Must(t, stocked.Write(archive.Filing(record.Header{Match: match.Match, Ended: match.Ended, Seats: match.Seats}, protocol.Encode(match), true)))
		paths[days] = "/api/matches/" + match.Match
	}
	testbed.Must(t, stocked.Close())

	n := open(t, hub.Config{Data: data, AdminToken: adminToken, Limits: unlimited})
	for _, step := range []struct {
		change     string
		gone, kept int
	}{{`{"keep_days":90}`, 100, 50}, {`{"keep_days":30}`, 50, 10}} {
		n.Get(t, paths[step.gone])
		n.set(t, step.change)
		testbed.Eventually(t, "the old match to go", func() bool { return n.Status(paths[step.gone]) == http.StatusNotFound })
		n.Get(t, paths[step.kept])
	}
}
