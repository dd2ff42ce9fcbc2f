package rooms

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func (n *node) erase(player string) {
	n.t.Helper()
	testbed.Must(n.t, n.eraser.Erase(player))
}

// loseNotes removes a player's notes of these kinds, as damage to the store would.
func (n *node) loseNotes(player string, words ...string) {
	for _, word := range words {
		for _, code := range must(notedRooms(n.store, player, word)) {
			testbed.Must(n.t, n.store.Write(store.Batch{Remove: []store.Line{note(player, word, code, 0)}}))
		}
	}
}

// stores reports whether a room's journal or head has this name.
func (n *node) stores(code, name string) bool {
	stored := slices.Clone(n.store.Heads(code)[0].Data)
	for _, entry := range n.entries(code) {
		stored = append(stored, entry.Data...)
	}
	return strings.Contains(string(stored), `"name":"`+name+`"`)
}

func TestAnErasureTakesTheNameOffTheBoard(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		_, lin, code := startTwo(n, n, diceRoom)
		n.erase("pAda")
		lin.seesNow("[results,played.#.name,seats.0]", `[["lost","won"],["Deleted player","Lin"],null]`)
		same(t, "the name in the record", lin.verified().Get("seats.0.name").Str, record.DeletedName)
		same(t, "whether the room has the name", n.stores(code, "Ada"), false)
		same(t, "Ada's notes", len(must(n.store.Lines(notesIndex("pAda"), store.Range{Limit: 9}))), 0)
	})
}

func TestAnErasureReachesARoomThatThePlayerIsNoLongerIn(t *testing.T) {
	for name, past := range map[string]func(n *node) (code string){
		"its last match": func(n *node) string {
			ada, _, code := startTwo(n, n, diceRoom)
			ada.ask("leave", "").want("ok")
			return code
		},
		"an earlier entry": func(n *node) string {
			ada, _, code := seatTwo(n, n, diceRoom)
			ada.ask("leave", "").want("ok")
			return code
		},
		"an earlier entry, from days ago": func(n *node) string {
			ada, lin, code := seatTwo(n, n, diceRoom)
			ada.ask("leave", "").want("ok")
			n.skip(20 * time.Hour)
			lin.readyIn(code)
			n.skip(20 * time.Hour)
			return code
		},
		"a closed room": func(n *node) string {
			_, _, code := seatTwo(n, n, diceRoom)
			n.skip(20 * time.Hour)
			testbed.Must(n.t, n.CloseRoom(code))
			n.skip(20 * time.Hour)
			return code
		},
	} {
		t.Run(name, func(t *testing.T) {
			scene(t, func(t *testing.T, n *node) {
				code := past(n)
				n.restart(0)
				game := n.GameIn(code)
				same(t, "whether the room has the name before", n.stores(code, "Ada"), true)
				n.erase("pAda")
				pass(0)
				same(t, "whether it has after", n.stores(code, "Ada"), false)
				same(t, "whether it has Lin's", n.stores(code, "Lin"), true)
				same(t, "its game", n.GameIn(code), game)
			})
		})
	}
}

func TestARoomWhoseNoteIsMissingShowsNoErasedName(t *testing.T) {
	for name, look := range map[string]func(n *node, code string) string{
		"to a spectator": func(n *node, code string) string {
			sam := n.guest("Sam")
			sam.watch(code).want("ok")
			return sam.received("state")[0].Raw
		},
		"in the other's places": func(n *node, _ string) string { return n.places("pLin", "0") },
	} {
		t.Run(name, func(t *testing.T) {
			scene(t, func(t *testing.T, n *node) {
				ada, lin, code := startTwo(n, n, hostedDice)
				ada.visit.End()
				lin.visit.End()
				pass(2 * time.Minute)
				n.loseNotes("pAda", noteIn, noteNamed)
				n.erase("pAda")
				n.restart(time.Hour)
				shown := look(n, code)
				same(t, "whether this names Ada: "+shown, strings.Contains(shown, "Ada"), false)
				same(t, "the phase and the host", gjson.Get(shown, "[phase,host]").Raw, `["finished","pLin"]`)
				same(t, "whether the room has the name", n.stores(code, "Ada"), false)
			})
		})
	}
}

func TestAnErasedPlayersChatIsNotRetold(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, code := seatTwo(n, n, diceRoom)
		sam, kim := n.guest("Sam"), n.guest("Kim")
		sam.watch(code).want("ok")
		sam.ask("chat", `"text":"before"`).want("ok")
		ada.ask("chat", `"text":"hello"`).want("ok")
		n.erase("pSam")
		sam.ask("chat", `"text":"after"`).want("ok")
		kim.enter("watch", code, `"past":true`).want("ok")
		same(t, "what Kim is told", kim.heard(), " -hello -after")
	})
}

func TestAnErasureLeavesWhatComesAfterItAndBars(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		host, lin, barring := seatTwo(n, n, hostedDice)
		host.ask("remove", `"player":"pLin","bar":true`).want("ok")
		ada, _, code := startTwo(n, n, diceRoom+`,"clock":0`)
		n.erase("pLin")
		lin.join(code).want("ok")
		startMatch(ada, lin)
		pass(time.Minute) // in which the erasure is carried out again
		n.restart(0)
		lin.join(barring).want("forbidden")
		same(t, "Lin's rooms", fmt.Sprint(must(n.seated("pLin"))), "["+code+"]")
		lin.join(code).want("ok")
		lin.ask("resign", "").want("ok")
		same(t, "the names in the record", lin.verified().Get("seats.#.name").Raw, `["Ada","Lin"]`)
	})
}

func TestATournamentsRoomHasNobodyWhoWasErasedSinceTheyEntered(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		a := pairing("K7QW2M")
		a.Entered = []int64{n.store.Now(), 0}
		n.erase("pAda")
		n.erase("pLin")
		a.Entered[1] = n.store.Now()
		must(n.MakePairing(t.Context(), a))
		same(t, "whether the room has Ada and Lin", fmt.Sprint(n.stores(a.Room, "Ada"), n.stores(a.Room, "Lin")), "false true")
	})
}
