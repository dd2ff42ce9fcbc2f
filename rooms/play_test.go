package rooms

import (
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

func TestAMatchIsShownToAllAndFiled(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, diceRoom)
		commit := ada.latest("state", "commit").Str
		startMatch(ada, lin)
		sam := n.guest("Sam")
		sam.watch(code).want("ok")
		sam.sees("banner", "Player 1, It is your turn!!")
		ada.sees("you", `{"seat":0,"n":0,"moves":["roll"]}`)
		rollOut(ada, lin, 0)

		record := ada.verified()
		sam.sees("view", record.Get("view").Raw)
		sam.sees("you", "")
		sam.sees("banner", "Game Over!!")
		same(t, "the record's commit", record.Get("commit").Str, commit)
		same(t, "the salts", record.Get("salts").Raw, `["Ada","Lin"]`)
		same(t, "whether the next match has the same commit", ada.latest("state", "commit").Str == commit, false)
	})
}

func TestWhoeverMakesARoomMayChooseTheirSeat(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada := n.guest("Ada")
		ada.create(diceRoom + `,"seat":1,"bots":1`)
		ada.sees("you.seat", "1")
		ada.sees("seats.0.bot", "true")
		startMatch(ada)
		ada.sees("you.moves", `["roll"]`)

		lin, sam := n.guest("Lin"), n.guest("Sam")
		lin.create(diceRoom + `,"seat":1`)
		sam.join(lin.latest("state", "room").Str).want("ok")
		lin.sees("you.seat", "1")
		sam.sees("you.seat", "0")
	})
}

func TestRefusalsComeInTheProtocolsOrder(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, diceRoom)
		sam := n.guest("Sam")
		sam.move(7, "fly").want("not_in_room")
		sam.watch(code).want("ok")
		sam.move(7, "fly").want("not_seated")
		lin.move(7, "fly").want("stale_move")
		lin.move(0, "fly").want("wrong_phase")
		lin.ask("resign", "").want("wrong_phase")
		startMatch(ada, lin)
		lin.move(0, "fly").want("not_your_turn")
		ada.move(0, "fly").want("illegal_move")
		ada.ask("ready", "").want("wrong_phase")
		ada.ask("fill", "").want("wrong_phase")
		ada.ask("vacate", `"seat":1`).want("wrong_phase")
	})
}

func TestMoveSentTwiceCountsOnce(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, diceRoom)
		ada.move(0, "roll").want("ok")
		lin.move(0, "roll").want("ok")
		ada.move(0, "roll").want("stale_move")
		ada.seesNow("view.rolls.0.#", "1")
	})
}

func TestReadyOutlastsADisconnectAndCountsOnce(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, rpsRoom)
		ada.ask("ready", `"commit":"another"`).want("wrong_phase")
		ada.ask("ready", `"salt":"first"`).want("ok")
		ada.ask("ready", `"salt":"second"`).want("ok")
		ada.visit.End()
		lin.ask("ready", "").want("ok")
		lin.seesNow("phase", waiting)
		lin.seesNow("seats.0.online", "")

		ada.join(code).want("ok")
		lin.seesNow("phase", playing)
		lin.ask("resign", "").want("ok")
		same(t, "the salts", lin.verified().Get("salts").Raw, `["first",""]`)
	})
}

func TestARematchKeepsTheScoreAndTheCountOfMoves(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, rpsRoom)
		ada.move(0, "rock").want("ok")
		lin.move(0, "paper").want("ok")
		startMatch(ada, lin)
		ada.seesNow("you.n", "1")
		ada.ask("resign", "").want("ok")
		ada.seesNow("score", `{"pAda":0,"pLin":2}`)
		ada.seesNow("reason", "resigned")
	})
}

func TestLeavingResignsAndFreesTheSeat(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, rpsRoom)
		tab, sam := n.guest("Ada"), n.guest("Sam")
		tab.join(code).want("ok")
		ada.move(0, "rock").want("ok")
		sam.join(code).want("room_full")
		ada.ask("leave", "").want("ok")
		ada.ask("leave", "").want("ok")
		tab.gets("left", "reason", "left")
		same(t, "the left messages to the one who left", len(ada.received("left")), 0)
		tab.ask("chat", `"text":"hello?"`).want("not_in_room")
		lin.seesNow("results", `["lost","won"]`)

		sam.join(code).want("ok")
		sam.seesNow("played.0.name", "Ada")
		sam.seesNow("view.pick", "") // Ada's, and none of Sam's business
		sam.seesNow("you.n", "1")
	})
}

func TestLeavingAsASpectatorKeepsTheSeat(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom)
		ada.watch(code).want("ok")
		ada.ask("leave", "").want("ok")
		lin.seesNow("phase", playing)
		ada.join(code).want("ok")
		ada.move(0, "roll").want("ok")
	})
}

func TestACasinoPlaysOnWithoutOneWhoLeft(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, `"game":"blackjack","options":{"variant":"casino"},"seats":2`)
		// With this seed, and their names as salts, neither is dealt 21.
		testbed.Must(t, n.in(code, func(r *room) error {
			r.table.Seed = [32]byte{1}
			return r.commit(r.table.Whole())
		}))
		startMatch(ada, lin)
		ada.ask("resign", "").want("ok")
		ada.ask("resign", "").want("wrong_phase")
		ada.ask("leave", "").want("ok")
		ada.join(code).want("room_full")
		lin.move(0, "stay").want("ok")
		lin.seesNow("reason", "played")
		ada.join(code).want("ok")
	})
}

func TestTheComputerFillsASeatUntilItIsVacated(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada := n.guest("Ada")
		ada.create(rpsRoom)
		ada.ask("vacate", `"seat":1`).want("ok")
		ada.ask("vacate", `"seat":2`).want("bad_request")
		ada.ask("fill", "").want("ok")
		ada.ask("fill", "").want("ok")
		startMatch(ada)
		ada.sees("view.picked", "[false,true]")
		ada.move(0, "rock").want("ok")
		same(t, "whether the record knows the computer", ada.verified().Get("seats.1.bot").Bool(), true)
		ada.ask("vacate", `"seat":1`).want("ok")
		ada.seesNow("seats.1", "")
	})
}

func TestAPlayerCanBeVacatedAfterAMinuteOffline(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, _ := seatTwo(n, n, diceRoom)
		pass(time.Hour)
		ada.ask("vacate", `"seat":1`).want("bad_request")
		lin.visit.End()
		pass(59 * time.Second)
		ada.ask("vacate", `"seat":1`).want("bad_request")
		pass(time.Second)
		ada.ask("vacate", `"seat":1`).want("ok")
		ada.seesNow("seats.1", "")
	})
}

func TestANameStaysTextAndCanChange(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, diceRoom)
		lin.player.Name = `李 "},{\`
		lin.join(code).want("ok")
		ada.seesNow("seats.1.name", lin.player.Name)
	})
}

func TestCreateRefusesWhatCannotBe(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada := n.guest("Ada")
		ada.tryCreate(`"game":"chess"`).want("unknown_game")
		for _, fields := range []string{`"options":{"colour":1}`, `"seats":3`, `"bots":2`, `"bots":-1`, `"seat":2`, `"seat":-1`, `"clock":86401`, `"clock":-1`} {
			ada.tryCreate(diceRoom + "," + fields).want("bad_options")
		}
		for fields, want := range map[string]string{`"game":"chess"`: "unknown_game", `"game":"blackjack"`: "bad_options", `"game":"treasure"`: "ok"} {
			_, err := n.Ticket(request("queue", fields).Table)
			ada.outcome(err).want(want)
		}
	})
}

func TestAPlayerHasSeatsInOnlySoManyRooms(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada := n.guest("Ada")
		first := ada.create(diceRoom)
		ada.join("K7QW2M").want("room_not_found")
		ada.create(diceRoom)
		ada.create(diceRoom)
		ada.tryCreate(diceRoom).want("too_many_rooms")
		ada.join(n.guest("Lin").create(diceRoom)).want("too_many_rooms")
		ada.join(first).want("ok")
		ada.ask("leave", "").want("ok")
		seated, err := n.seated(ada.player.ID)
		testbed.Must(t, err)
		same(t, "how many rooms Ada has", len(seated), 2)
		ada.create(diceRoom)
	})
}

func TestARoomThatNeverStartsKeepsAShortJournal(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom)
		rollOut(ada, lin, 0)
		for range 100 {
			lin.ask("leave", "").want("ok")
			lin.join(code).want("ok")
		}
		if entries := n.entries(code); len(entries) > spareEntries+11 {
			t.Fatalf("the journal has %d entries", len(entries))
		}
		before := ada.latest("state", "[seq,view,results,score]").Raw
		n.restart(0)
		ada.join(code).want("ok")
		ada.seesNow("[seq,view,results,score]", before)
	})
}

func TestOnlyThePairedPlayersMatchesCount(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := pair(n)
		for range 2 {
			startMatch(ada, lin)
			lin.ask("resign", "").want("ok")
			pass(time.Second)
		}
		lin.ask("leave", "").want("ok")
		sam := n.guest("Sam")
		sam.join(code).want("ok")
		startMatch(ada, sam)
		sam.ask("resign", "").want("ok")
		n.restart(0)
		ada.join(code).want("ok") // which files the last match again

		var counted []bool
		for _, match := range must(n.archive.History("pAda", "", false)).Matches {
			counted = append(counted, n.counted[match.Match])
		}
		same(t, "which of Ada's matches count, from the last", fmt.Sprint(counted), "[false true true]")
	})
}

func TestQuitNeedsNoNote(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, diceRoom)
		n.loseNotes("pAda", noteIn, noteNamed)
		n.restart(0)
		testbed.Must(t, n.Quit(code, ada.player))
		testbed.Must(t, n.Quit("K7QW2M", ada.player))
		lin.join(code).want("ok")
		lin.seesNow("[seats.0,results]", `[null,["lost","won"]]`)
	})
}

func TestAJoinPutsBackAMissingNote(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, code := startTwo(n, n, diceRoom)
		n.loseNotes("pAda", noteIn)
		same(t, "whether Ada is noted", n.MayBeIn(code, "pAda"), false)
		ada.join(code).want("ok")
		pass(0)
		same(t, "whether she is noted after a join", n.MayBeIn(code, "pAda"), true)
	})
}
