package hub_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestAHelloWithNoNameGetsTheOneThatTheServerHas(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		nameOf := func(c *testbed.Client) string {
			return b.Dial(t).Send("hello", fields{"token": c.Token}).Get("[player.name,code,erased]").Raw
		}
		same(t, "a stranger", nameOf(a.Hello(t, "Ada")), `["bad_name"]`)
		for name, act := range map[string]func(*testbed.Client){
			"Linked":  func(c *testbed.Client) { c.Send("link", nil).WantOK() },
			"Renamed": func(c *testbed.Client) { c.Send("rename", fields{"name": "Renamed"}).WantOK() },
			"Seated":  func(c *testbed.Client) { c.Create("dice") },
			"Played": func(c *testbed.Client) {
				lin := a.Hello(t, "Lin")
				lin.Join(c.Create("dice")).WantOK()
				resignedMatch(c, lin)
				c.Send("leave", nil).WantOK()
			},
		} {
			player := a.Hello(t, name)
			act(player)
			same(t, "the name", nameOf(player), `["`+name+`"]`)
		}
	})
}

func TestARenameReachesEveryDeviceItsSeatAndAnOlderLink(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		phone, lin := a.Hello(t, "Ada"), a.Hello(t, "Lin")
		link := phone.Send("link", nil).Get("code").Str
		laptop := b.Dial(t).Greet(fields{"token": phone.Token})
		room := laptop.Create("dice")
		lin.Join(room).WantOK()
		phone.Send("watch", fields{"room": room}).WantOK()

		phone.Send("rename", fields{"name": " "}).WantError("bad_name")
		phone.Send("rename", fields{"name": " Ada  L "}).WantOK()
		phone.Chat("Hello!").WantOK()
		lin.Gets("chat", "from.name", `"Ada L"`)
		for _, device := range []*testbed.Client{phone, laptop} {
			device.Gets("player", "player", `{"id":"`+phone.ID+`","name":"Ada L"}`)
		}
		lin.Sees("seats.0.name", `"Ada L"`)
		a.shows(t, "/api/lobby", "players.#.name", `["Ada L","Lin"]`)
		same(t, "the name by the link", b.Dial(t).Send("hello", fields{"link": link}).Get("player.name").Str, "Ada L")
	})
}

func TestGuestInAHelloIsNeverStored(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada := a.Hello(t, "Ada")
		ada.Send("rename", fields{"name": "Ada"}).WantOK()
		b.Dial(t).Greet(fields{"name": "Guest", "token": ada.Token})
		same(t, "the name", b.Dial(t).Send("hello", fields{"token": ada.Token}).Get("player.name").Str, "Ada")
	})
}

func TestAPlayerIsToldThatTheirLinkCodeHasBeenUsed(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada := a.Hello(t, "Ada")
		code := ada.Send("link", nil).Get("code").Str
		b.Dial(t).Greet(fields{"link": "https://example.com/me#" + code})
		ada.Gets("linked", "code", `"`+code+`"`)
	})
}

func TestAReadyThatComesSecondIsToldThatItsSaltIsUnused(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		phone := a.Hello(t, "Ada")
		laptop := b.Dial(t).Greet(fields{"name": "Ada", "token": phone.Token})
		laptop.Join(phone.Create("dice")).WantOK()
		unused := func(device *testbed.Client, salt string) string {
			return device.Send("ready", fields{"salt": salt}).Get("[type,salt_unused]").Raw
		}
		same(t, "the first", unused(phone, "one"), `["ok"]`)
		same(t, "the first again", unused(phone, "one"), `["ok"]`)
		same(t, "the second", unused(laptop, "two"), `["ok",true]`)
	})
}

func TestAnUnlistedPlayerIsCountedAndNotNamed(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		a.Hello(t, "Lin")
		ada := b.Dial(t).Greet(fields{"name": "Ada", "listed": false})
		a.shows(t, "/api/lobby", "[online,players.#.name]", `[2,["Lin"]]`)
		ada.Send("rename", fields{"listed": true}).WantOK()
		a.shows(t, "/api/lobby", "[online,players.#.name]", `[2,["Ada","Lin"]]`)
		other := a.Dial(t).Greet(fields{"name": "Ada", "token": ada.Token})
		other.Send("rename", fields{"name": "Bea", "listed": false}).WantOK()
		ada.Gets("player", "player.name", `"Bea"`)
		a.shows(t, "/api/lobby", "[online,players.#.name]", `[2,["Lin"]]`)
	})
}

func TestOnlyAMemberWhoChoseTheirNameCanChangeIt(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Authenticate: func(_ context.Context, id string) (hub.Player, error) {
		return hub.Player{ID: id, Name: map[string]string{"ada": "Ada"}[id]}, nil
	}})
	ada, lin := n.Dial(t).Greet(fields{"auth": "ada"}), n.Dial(t).Greet(fields{"auth": "lin", "name": "Lin"})
	ada.Send("rename", fields{"name": "Bea"}).WantError("forbidden")
	ada.Send("rename", fields{"listed": false}).WantOK()
	lin.Send("rename", fields{"name": "Max"}).WantOK()
	same(t, "his name on another device", n.Dial(t).Send("hello", fields{"auth": "lin"}).Get("player.name").Str, "Max")
}

func TestChatInARoomOfDaysOutlastsTheServerButNotAnErasure(t *testing.T) {
	t.Parallel()
	cfg := hub.Config{Data: t.TempDir(), Limits: unlimited}
	n := open(t, cfg)
	ada, sam := n.Hello(t, "Ada"), n.Hello(t, "Sam")
	room := ada.Create("dice", fields{"days": 3})
	for range 70 { // so that the journal is cut
		ada.Chat("Anyone?").WantOK()
	}
	sam.Send("watch", fields{"room": room}).WantOK()
	sam.Chat("Only me").WantOK()
	ada.Chat("Good luck!").WantOK()
	testbed.Must(t, n.hub.Close())

	n = open(t, cfg)
	lastOf := func(count int) string {
		lin := n.Hello(t, "Lin")
		lin.Send("watch", fields{"room": room, "past": true}).WantOK()
		for range count - 2 {
			lin.Next("chat")
		}
		return lin.Next("chat").Get("text").Str + " " + lin.Next("chat").Get("text").Str
	}
	same(t, "the last lines", lastOf(20), "Only me Good luck!")
	same(t, "the status", n.as(sam).fetch(t, http.MethodDelete, "/api/me").Status, http.StatusNoContent)
	same(t, "the last lines", lastOf(19), "Anyone? Good luck!")
}

func TestStoredChatIsHeardOnceOnEachNode(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "Ada"), b.Hello(t, "Lin")
		lin.Join(ada.Create("dice", fields{"days": 3})).WantOK()
		for i := range 70 {
			text := fmt.Sprint("line ", i)
			[]*testbed.Client{ada, lin}[i%2].Chat(text).WantOK()
			same(t, "what each hears", ada.Next("chat").Get("text").Str+lin.Next("chat").Get("text").Str, text+text)
		}
	})
}

func TestAHostWhoPlaysCanListenToSpectatorsAndBarTheirLines(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin, sam := a.Hello(t, "Ada"), a.Hello(t, "Lin"), b.Hello(t, "Sam")
		room := ada.Create("dice", fields{"host": true})
		lin.Join(room).WantOK()
		testbed.StartMatch(ada, lin)
		sam.Send("watch", fields{"room": room}).WantOK()
		sam.Chat("rude").WantOK()
		sam.Gets("chat", "aside", "true")

		lin.Send("listen", nil).WantError("forbidden")
		ada.Send("listen", nil).WantOK()
		ada.Gets("chat", "[text,aside]", `["rude",true]`)
		sam.Chat("ruder").WantOK()
		ada.Gets("chat", "[text,past]", `["ruder"]`)
		ada.Send("remove", fields{"player": sam.ID, "bar": true}).WantOK()
		lin.Sees("barred", `["`+sam.ID+`"]`)
		ada.Chat("Sorry").WantOK()
		same(t, "the first line that Lin hears", lin.Next("chat").Get("text").Str, "Sorry")

		kim := b.Hello(t, "Kim")
		kim.Send("watch", fields{"room": room, "past": true}).WantOK()
		same(t, "the first line of the past", kim.Next("chat").Get("text").Str, "Sorry")
	})
}

func TestASpectatorOfALockedRoomCanComeBackUnlessTheyLeftOrWereRemoved(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, sam, kim, lou := a.Hello(t, "Ada"), b.Hello(t, "Sam"), b.Hello(t, "Kim"), b.Hello(t, "Lou")
		room := fields{"room": ada.Create("dice", fields{"host": true})}
		for _, spectator := range []*testbed.Client{sam, kim, lou} {
			spectator.Send("watch", room).WantOK()
		}
		ada.Send("settle", fields{"locked": true}).WantOK()
		sam.Sees("[locked,seq]", "[true,3]")
		sam.Close()
		kim.Send("leave", nil).WantOK()
		ada.Send("remove", fields{"player": lou.ID}).WantOK()
		lou.Next("left")

		sam = a.Dial(t).Greet(fields{"name": "Sam", "token": sam.Token})
		sam.Send("join", room).WantError("forbidden")
		sam.Send("watch", room).WantOK()
		for _, other := range []*testbed.Client{kim, lou, a.Hello(t, "Zoe")} {
			other.Send("watch", room).WantError("forbidden")
		}
	})
}
