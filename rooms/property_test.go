package rooms

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/table"
)

// Rapid prints the seed of a failure, and shrinks it. Only the matches' own seeds are drawn afresh.
func TestRandomRequestsLeaveAJournalThatReplaysAndShowNoSecret(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		room := rapid.SampledFrom([]string{
			diceRoom, rpsRoom + `,"options":{"best_of":3}`, rpsRoom + `,"bots":1`, `"game":"treasure","seats":2`, `"game":"blackjack"`,
			`"game":"blackjack","options":{"variant":"casino"},"seats":3,"bots":1`,
			diceRoom + `,"host":true,"clock":0`, `"game":"blackjack","options":{"variant":"casino"},"seats":3,"host":true,"sit":false`,
		}).Draw(rt, "room")
		acts := rapid.SliceOfN(rapid.IntRange(0, 4*len(deeds)*5-1), 30, 120).Draw(rt, "acts")
		var failure error
		scene(t, func(_ *testing.T, n *node) { failure = playAtRandom(n, room, acts) })
		if failure != nil {
			rt.Fatal(failure)
		}
	})
}

var deeds = strings.Fields("move move move move move move ready ready ready join join join watch resign leave fill vacate drop wait sit remove arrange settle")

func playAtRandom(n *node, fields string, acts []int) error {
	guests := []*guest{n.guest("Ada"), n.guest("Lin"), n.guest("Sam"), n.guest("Ada")}
	code := guests[0].create(fields)
	guests[1].join(code)
	for _, act := range acts {
		g, deed, choice := guests[act%4], deeds[act/4%len(deeds)], act/4/len(deeds)
		switch deed {
		case "move":
			moves := append(g.latest("state", "you.moves").Array(), gjson.Parse(`"fly"`))
			g.move(int(g.latest("state", "you.n").Int()), json.RawMessage(moves[choice%len(moves)].Raw))
		case "join":
			g.join(code)
		case "watch":
			g.watch(code)
		case "sit":
			g.enter("join", code, fmt.Sprintf(`"seat":%d`, choice))
		case "remove":
			g.ask(deed, fmt.Sprintf(`"player":%q,"bar":%t`, guests[choice%3].player.ID, choice == 4))
		case "arrange":
			g.ask(deed, `"seats":`+[]string{`["pLin","pAda"]`, `["bot","pLin"]`, `[null,"pAda"]`, `["pSam","pLin","pAda"]`, `["pLin",null,"bot","pAda"]`}[choice])
		case "settle":
			g.ask(deed, fmt.Sprintf(`"locked":%t`, choice == 0))
		case "drop":
			g.visit.End()
		case "wait":
			pass(25 * time.Second)
		default:
			g.ask(deed, fmt.Sprintf(`"seat":%d`, choice))
		}
		pass(0)
		if err := n.in(code, func(r *room) error { return errors.Join(checkReplay(r), checkSecrets(r, guests)) }); err != nil {
			return fmt.Errorf("after %s by %s: %w", deed, g.player.Name, err)
		}
	}
	return nil
}

func checkReplay(r *room) error {
	if err := r.Advance(); err != nil {
		return err
	}
	var err error
	var replayed table.Table
	for _, entry := range r.stored() {
		err = errors.Join(err, replayed.Apply(must(table.Decode(entry.Data)), entry.At, r.house.cfg.Games))
	}
	if held, stored := protocol.Encode(r.table), protocol.Encode(replayed); string(held) != string(stored) {
		return fmt.Errorf("the room is\n%s\nbut its journal gives\n%s", held, stored)
	}
	head := must(r.house.readHeads(context.Background(), []string{r.code}))[0]
	if head.Host != r.table.Host {
		return fmt.Errorf("the head has the host %q, not %q", head.Host, r.table.Host)
	}
	for _, player := range []string{"pAda", "pLin", "pSam"} {
		if head.IsSeated(player) != (r.table.SeatOf(player) >= 0) {
			return fmt.Errorf("the head is wrong about whether %s has a seat", player)
		}
	}
	return err
}

func checkSecrets(r *room, guests []*guest) error {
	t := &r.table
	for _, g := range guests {
		state := g.latest("state", "@this")
		leaks := strings.Contains(state.Raw, hex.EncodeToString(t.Seed[:]))
		if t.Phase() == playing && state.Get("match").Str == t.Match.Match {
			leaks = leaks || strings.Contains(state.Raw, hex.EncodeToString(t.Match.Seed[:])) ||
				strings.Contains(state.Get("view.board").Raw, "bomb") || state.Get("view.dealer.cards.1").IsObject() ||
				state.Get("view.pick").Str != "" && state.Get("view.pick").Raw != lastMoveOf(t.Match, g, state)
		}
		if leaks {
			return fmt.Errorf("%s was shown a secret: %s", g.player.Name, state.Raw)
		}
	}
	return nil
}

// lastMoveOf gives the move that a seated guest had last made when it got this state.
func lastMoveOf(match *record.Record, g *guest, state gjson.Result) string {
	round := state.Get("view.rounds.#").Int()
	for _, s := range match.Moves {
		if state.Get("you").Exists() && match.Seats[s.Seat].ID == g.player.ID {
			if round--; round < 0 {
				return string(s.Move)
			}
		}
	}
	return ""
}
