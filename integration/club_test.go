//go:build integration

package integration

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"math"
	random "math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/ratings"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

// club is regulars who play rated chess with each other through the faults of TestChaos, and note what they see.
type club struct {
	t        *testing.T
	regulars []*regular
	stop     context.CancelFunc
	playing  sync.WaitGroup
}

type regular struct {
	token, id string
	saw       map[string]testbed.State // the last of each match
}

func startClub(t *testing.T, sites []testbed.Site) *club {
	ctx, stop := context.WithCancel(t.Context())
	c := &club{t: t, stop: stop}
	t.Cleanup(c.playing.Wait)
	for node := range 12 {
		r := &regular{token: rand.Text(), saw: map[string]testbed.State{}}
		c.regulars = append(c.regulars, r)
		c.playing.Go(func() {
			for ; ctx.Err() == nil; node++ {
				if r.visit(ctx, sites[node%len(sites)]) != nil {
					outlast(100 * time.Millisecond)
				}
			}
		})
	}
	return c
}

// visit goes on with the regular's match, or queues for one. Any refusal or long wait ends it, and the next is to another node.
func (r *regular) visit(ctx context.Context, site testbed.Site) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	conn, err := site.Connect(ctx)
	if err != nil {
		return err
	}
	defer func() {
		conn.Close()
		for _, state := range conn.States() {
			if state.Match != "" {
				r.saw[state.Match] = state
			}
		}
	}()
	ask := func(kind string, fields testbed.Fields) (reply testbed.Message) {
		if err == nil {
			if reply, err = conn.Request(ctx, kind, fields); reply.Type == "error" {
				err = errors.New(reply.Raw)
			}
		}
		return reply
	}
	if room := ask("hello", testbed.Fields{"name": "Kim", "token": r.token}).Get("rooms.0").Str; room != "" {
		ask("join", testbed.Fields{"room": room})
	} else {
		ask("queue", testbed.Fields{"game": "chess"})
	}
	for state, ready := (testbed.State{}), false; err == nil && !state.Finished(); {
		seen := state.Seq
		state, err = conn.StateWhere(ctx, func(s testbed.State) bool { return s.Seq > seen })
		switch {
		case state.Finished():
			ask("leave", nil)
		case state.MyTurn():
			moves := crowd.Moves(gjson.Parse(state.Raw))
			outlast(random.N(100 * time.Millisecond))
			ask("move", testbed.Fields{"n": state.You.N, "move": moves[random.IntN(len(moves))].Str})
		case state.Waiting() && !ready:
			ready = true
			ask("ready", testbed.Fields{"commit": state.Commit})
		}
	}
	return err
}

// finish resigns what is still running, and holds histories and ratings to the matches that were seen. It counts the rated ones.
func (c *club) finish(site testbed.Site) (rated int) {
	c.stop()
	c.playing.Wait()
	for _, r := range c.regulars {
		player := site.Dial(c.t).Greet(testbed.Fields{"name": "Kim", "token": r.token})
		r.id = player.ID
		for _, room := range player.Welcome.Get("rooms").Array() {
			player.Insist("quit", testbed.Fields{"room": room.Str})
		}
	}
	records := map[string]gjson.Result{}
	for _, r := range c.regulars {
		for match, state := range r.saw {
			records[match] = awaitJSON(c.t, site, "/api/matches/"+match)
			if state.Finished() {
				wantEqual(c.t, "the results of "+match, records[match].Get("results").Raw, state.Get("results").Raw)
			}
		}
	}
	steps := map[string][]ratingStep{}
	for match, record := range records {
		bothMoved := record.Get("moves.1.move").Exists()
		if wantEqual(c.t, "whether "+match+" is rated", record.Get("rated").Bool(), bothMoved); bothMoved {
			rated++
			addSteps(steps, record, awaitJSON(c.t, site, "/api/matches/"+match+"/ratings"))
		}
	}
	for _, r := range c.regulars {
		listed, err := crowd.History(site, r.token)
		testbed.Must(c.t, err)
		// A match that nobody saw begin has no move.
		listed = slices.DeleteFunc(listed, func(m string) bool {
			return !records[m].Exists() && !site.JSON(c.t, "/api/matches/"+m).Get("moves.0.move").Exists()
		})
		played := slices.DeleteFunc(slices.Sorted(maps.Keys(records)), func(m string) bool { return !records[m].Get(`seats.#(id=="` + r.id + `")`).Exists() })
		if !slices.Equal(listed, played) {
			c.t.Errorf("%s played %v, and has the history %v", r.id, played, listed)
		}
		wantRating(c.t, site, r.id, steps)
	}
	if rated == 0 {
		c.t.Error("no rated match was played")
	}
	return rated
}

// awaitJSON outlasts the half minute for which a crash can hold a record back.
func awaitJSON(t *testing.T, site testbed.Site, path string) gjson.Result {
	t.Helper()
	testbed.Within(t, time.Minute, path, func() bool { return site.Status(path) == 200 })
	return site.JSON(t, path)
}

// ratingStep is what the server says that a match did to one player.
type ratingStep struct {
	opponent string
	score    float64
	played   int64
	after    ratings.Rating
}

func addSteps(steps map[string][]ratingStep, record, changes gjson.Result) {
	ids, results := record.Get("seats.#.id").Array(), record.Get("results").Array()
	for seat, after := range changes.Get("ratings.#.after").Array() {
		score := map[string]float64{"won": 1, "draw": 0.5}[results[seat].Str]
		steps[ids[seat].Str] = append(steps[ids[seat].Str], ratingStep{ids[1-seat].Str, score, after.Get("played").Int(), ratingIn(after)})
	}
}

func ratingIn(shown gjson.Result) ratings.Rating {
	return ratings.Rating{Rating: shown.Get("rating").Num, RD: shown.Get("rd").Num}
}

func distance(a, b ratings.Rating) float64 { return math.Abs(a.Rating-b.Rating) + math.Abs(a.RD-b.RD) }

// wantRating works a rating out again. A fault can have a match count late, so its opponent may stand at any rating that they have had.
func wantRating(t *testing.T, site testbed.Site, player string, steps map[string][]ratingStep) {
	own, rating := slices.Clone(steps[player]), ratings.New
	slices.SortFunc(own, func(a, b ratingStep) int { return int(a.played - b.played) })
	for i, step := range own {
		wantEqual(t, "the count of "+player+"'s matches", step.played, int64(i+1))
		var nearest ratings.Rating
		for _, then := range append([]ratingStep{{after: ratings.New}}, steps[step.opponent]...) {
			if next := rating.After([]ratings.Outcome{{Against: then.after, Score: step.score}}); distance(next, step.after) < distance(nearest, step.after) {
				nearest = next
			}
		}
		if rating = nearest; distance(rating, step.after) > 0.1 {
			t.Fatalf("match %d took %s to %v, but the nearest that it could is %v", i+1, player, step.after, rating)
		}
	}
	if len(own) > 0 {
		shown := site.JSON(t, "/api/players/"+player).Get("ratings.chess")
		wantEqual(t, player+"'s rated matches", shown.Get("played").Int(), int64(len(own)))
		wantEqual(t, player+"'s rating", ratingIn(shown), own[len(own)-1].after)
	}
}
