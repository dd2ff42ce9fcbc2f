package hub_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/hearts"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/testbed"
)

// contest is a tournament of dice, with its players spread over two nodes.
type contest struct {
	t       *testing.T
	host    *testbed.Client
	players []*testbed.Client
	at      fields
	code    string
	path    string
}

func organize(t *testing.T, a, b node, players int, more fields) *contest {
	t.Helper()
	c := &contest{t: t, host: a.Hello(t, "Host")}
	asked := fields{"name": " Friday  cup ", "game": "dice"}
	maps.Copy(asked, more)
	c.code = c.host.Send("organize", asked).Want("ok").Get("tournament").Str
	c.at, c.path = fields{"tournament": c.code}, "/api/tournaments/"+c.code
	for i := range players {
		c.players = append(c.players, []node{a, b}[i%2].Hello(t, fmt.Sprint("P", i+1)))
		c.players[i].Send("enter", c.at).WantOK()
	}
	return c
}

// hears waits for a tournament message that has this gjson query.
func hears(follower *testbed.Client, query string) gjson.Result {
	for {
		if found := gjson.Get("["+follower.Next("tournament").Raw+"]", query); found.Exists() {
			return found
		}
	}
}

// come takes a player to their room of this round.
func (c *contest) come(player, round int) *testbed.Client {
	c.t.Helper()
	client := c.players[player-1]
	room := hears(client, fmt.Sprintf(`#(round==%d)#|#(room!="").room`, round)).Str
	client.Join(room).WantOK()
	client.Await("the room", func(s testbed.State) bool { return s.Room == room })
	return client
}

func (c *contest) beat(winner, loser, round int) string {
	c.t.Helper()
	return resignedMatch(c.come(winner, round), c.come(loser, round))
}

func TestAKnockoutIsPlayedToAWinner(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 5, fields{"format": "knockout"})
		c.players[0].Send("begin", c.at).WantError("forbidden")
		c.host.Send("begin", c.at).WantOK()
		b.Hello(t, "Late").Send("enter", c.at).WantError("wrong_phase")

		match := c.beat(5, 4, 1)
		c.players[4].Ready().WantError("wrong_phase")
		c.players[4].Send("fill", nil).WantError("forbidden")
		c.beat(1, 5, 2)
		c.come(3, 2)
		c.host.Send("withdraw", fields{"tournament": c.at["tournament"], "player": c.players[1].ID}).WantOK()
		c.beat(3, 1, 3)

		hears(c.host, `#(phase=="finished")`)
		b.shows(t, c.path, "[name,phase,round,players.#.[name,rank,points]]", `["Friday cup","finished",3,[["P3",1,3],["P1",2,2],["P5",3,1],["P4",4,0],["",5,1]]]`)
		b.shows(t, c.path, "rounds.0.#.[results,matches]", `[[["won"],[]],[["won","lost"],["`+match+`"]],[["won"],[]],[["won"],[]]]`)
		contains(t, a.Get(t, c.path+"/standings.csv"), "rank,name,points,won,lost,draw,tiebreak,status,id\n1,P3,3,3,0,0,0,,"+c.players[2].ID+"\n")
		contains(t, a.Get(t, c.path+"/standings.csv"), "\n5,,1,1,1,0,0,removed,"+c.players[1].ID+"\n")
		b.as(c.players[3]).shows(t, "/api/me/matches", "matches.#.match", `["`+match+`"]`)
		b.as(c.players[3]).shows(t, "/api/me/tournaments", "tournaments.#.[phase,you.rank,you.out]", `[["finished",4,true]]`)

		same(t, "the status", a.as(c.players[2]).fetch(t, http.MethodDelete, "/api/me").Status, http.StatusNoContent)
		b.shows(t, c.path, "players.0.name", `"Deleted player"`)
	})
}

// comeNext takes a player of an arena to the room that they have after this many decided pairings.
func comeNext(client *testbed.Client, decided int) *testbed.Client {
	for {
		told := client.Next("tournament")
		if room := told.Get("room").Str; room != "" && told.Get("you.won").Int()+told.Get("you.lost").Int() == int64(decided) {
			client.Join(room).WantOK()
			client.Await("the room", func(s testbed.State) bool { return s.Room == room })
			return client
		}
	}
}

func TestAnArenaStartsByItselfTakesALatecomerAndIsFinished(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 2, fields{"format": "swiss"})
		starts := time.Now().Add(time.Second).UnixMilli()
		form := fields{"tournament": c.code, "name": "Club night", "game": "dice", "format": "arena", "minutes": 5, "starts": starts, "public": true}
		c.players[0].Send("amend", form).WantError("forbidden")
		c.host.Send("amend", form).WantOK()
		first, second := comeNext(c.players[0], 0), comeNext(c.players[1], 0)
		late := b.Hello(t, "Late")
		late.Send("enter", c.at).WantOK()
		second.Send("pause", c.at).WantOK()
		resignedMatch(first, second)

		comeNext(late, 0)
		c.host.Send("finish", c.at).WantOK()
		resignedMatch(comeNext(first, 1), late)
		b.shows(t, c.path, "[phase,ended_early,public,rounds.0.#,players.#.[name,points,rank]]", `["finished","host",true,2,[["P1",2,1],["P2",0,2],["Late",0,2]]]`)
		contains(t, a.Get(t, c.path+"/standings.csv"), "\n1,P1,2,2,0,0,0,,"+first.ID+"\n")
	})
}

func TestAnArenaOfHeartsSeatsFour(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Games: []*games.Game{hearts.Game}})
	n.Hello(t, "Kim").Send("organize", fields{"name": "Cup", "game": "hearts", "format": "swiss"}).WantError("bad_options")
	c := organize(t, n, n, 4, fields{"game": "hearts", "format": "arena", "minutes": 5})
	c.host.Send("begin", c.at).WantOK()
	for _, player := range c.players {
		comeNext(player, 0)
	}
	testbed.StartMatch(c.players...)
	c.host.Send("finish", c.at).WantOK()
	for _, player := range c.players {
		player.Resign().WantOK()
	}
	n.shows(t, c.path, "[phase,rounds.0.#.[players.#,matches.#],players.#.lost]", `["finished",[[4,1]],[1,1,1,1]]`)
}

func TestWhoeverDoesNotComeLoses(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 4, fields{"format": "swiss", "rounds": 1, "wait": 5})
		c.host.Send("begin", c.at).WantOK()
		c.come(1, 1).Ready().WantOK()
		b.Hello(t, "Kim").Join(c.players[0].State().Room).WantError("room_full")
		same(t, "why the room ended", c.players[0].Next("left").Get("reason").Str, "no_show")
		b.shows(t, c.path, "[phase,rounds.0.#.results]", `["finished",[["won","lost"],["lost","lost"]]]`)
	})
}

func TestOrganizeRefusesWhatWillNotDo(t *testing.T) {
	t.Parallel()
	solo := games.Define(games.Def[string, int]{ID: "solo", Title: "Solo", Seats: func(games.Options) []int { return []int{1} }, New: newDare})
	host := open(t, hub.Config{Games: []*games.Game{dice.Game, chess.Game, solo}, Limits: hub.Limits{PeoplePerAddress: 1, Rate: 1000}}).Hello(t, "Host")
	ask := func(more fields) testbed.Reply {
		asked := fields{"name": "Cup", "game": "dice", "format": "swiss"}
		maps.Copy(asked, more)
		return host.Send("organize", asked)
	}
	for _, bad := range []fields{
		{"name": " "}, {"name": strings.Repeat("x", 61)}, {"format": "ladder"}, {"format": nil}, {"rounds": 0}, {"wait": 4}, {"wait": 601},
		{"days": 1}, {"clock": 0}, {"bank": 0}, {"chat": "loud"}, {"options": fields{"sides": 7}}, {"game": "solo"},
		{"game": "solo", "format": "arena", "minutes": 5}, {"format": "arena"}, {"starts": 1},
	} {
		same(t, fmt.Sprint("the answer to ", bad), ask(bad).Outcome(), "bad_options")
	}
	ask(fields{"game": "go"}).WantError("unknown_game")
	ask(fields{"game": "chess", "chat": "off"}).WantOK()
	host.Gets("tournament", "[phase,entered,wait,chat,bank]", fmt.Sprintf(`["open",0,60,"off",%d]`, engine.Of(chess.Game).Info().Clocks[0].Bank))
	ask(nil).WantError("rate_limited")
}

func TestATournamentRefusesWhatItsPhaseOrHostForbids(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 1, fields{"format": "round_robin"})
		for _, kind := range []string{"follow", "enter", "withdraw", "begin", "finish", "pause"} {
			c.host.Send(kind, nil).WantError("bad_request")
			c.host.Send(kind, fields{"tournament": "K7QW2M"}).WantError("not_found")
			c.host.Send(kind, fields{"tournament": "?"}).WantError("not_found")
		}
		for _, path := range []string{"K7QW2M", "K7QW2M/standings.csv", "x"} {
			same(t, "the status of "+path, b.Status("/api/tournaments/"+path), http.StatusNotFound)
		}
		c.host.Send("begin", c.at).WantError("wrong_phase")
		c.players[0].Again(b.Site).Send("enter", fields{"tournament": b.URL + "/t/" + strings.ToLower(c.code)}).WantOK()
		contains(t, b.Hello(t, "Kim").Join(c.code).Want("room_not_found").Raw, "tournament")
		for i := range 19 {
			[]node{a, b}[i%2].Hello(t, "=1+1").Send("enter", c.at).WantOK()
		}
		late, first := b.Hello(t, "Late"), fields{"tournament": c.code, "player": c.players[0].ID}
		late.Send("enter", c.at).WantError("room_full")
		late.Send("withdraw", first).WantError("forbidden")
		c.host.Send("withdraw", first).WantOK()
		c.players[0].Again(b.Site).Send("enter", c.at).WantError("forbidden")
		late.Send("enter", c.at).WantOK()
		c.host.Send("begin", c.at).WantOK()
		c.host.Again(b.Site).Send("begin", c.at).WantOK()
		late.Gets("tournament", "[round,last_round,undecided]", "[1,19,10]")
		contains(t, b.Get(t, c.path+"/standings.csv"), "\n1,'=1+1,0,0,0,0,0,,p")
	})
}

func TestAConnectionFollowsOneTournament(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		first, second := organize(t, a, b, 0, fields{"format": "swiss"}), organize(t, a, b, 0, fields{"format": "swiss"})
		moved, stopped, stayed := b.Hello(t, "Moved"), b.Hello(t, "Stopped"), b.Hello(t, "Stayed")
		for _, follower := range []*testbed.Client{moved, stopped, stayed} {
			follower.Send("follow", first.at).WantOK()
			follower.Next("tournament")
		}
		moved.Send("follow", second.at).WantOK()
		moved.Next("tournament")
		stopped.Send("follow", fields{"on": false}).WantOK()
		first.host.Send("enter", first.at).WantOK()
		stayed.Gets("tournament", "entered", "1")
		for _, follower := range []*testbed.Client{moved, stopped} {
			follower.Send("ping", nil).Want("pong")
			same(t, "what "+follower.Name+" has heard", len(follower.Unread("tournament")), 0)
		}
	})
}

func TestWrongCodesAreGuessesButKeepNobodyFromTheirOwnTournament(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Limits: hub.Limits{PeoplePerAddress: 2, Rate: 1000}})
	own, other := organize(t, n, n, 1, fields{"format": "swiss"}), organize(t, n, n, 0, fields{"format": "swiss"})
	testbed.Eventually(t, "guesses to be refused", func() bool {
		return own.players[0].Send("follow", fields{"tournament": "K7QW2M"}).Outcome() == "rate_limited"
	})
	own.players[0].Send("follow", other.at).WantError("rate_limited")
	own.players[0].Send("follow", own.at).WantOK()

	testbed.Eventually(t, "guesses over HTTP to be refused", func() bool { return n.Status("/api/tournaments/K7QW2M") == http.StatusTooManyRequests })
	same(t, "the status for another's", n.as(own.host).Status(other.path), http.StatusTooManyRequests)
	same(t, "the status for one's own", n.as(own.host).Status(own.path), http.StatusOK)
}

// dare is an outside author's game, in which seat 0 chooses how it ends.
type dare struct{ choice string }

func newDare(games.Setup, *games.Rand) games.State[string, int] { return &dare{} }

func (*dare) Moves(int) []string    { return []string{"win", "draw", "break"} }
func (*dare) View(games.Viewer) int { return 0 }
func (d *dare) Turn() []int         { return map[string][]int{"": {0}}[d.choice] }

func (d *dare) Apply(_ int, move string, _ *games.Rand) {
	if d.choice = move; move == "break" {
		panic("as asked")
	}
}

func (d *dare) Results() []games.Result {
	return map[string][]games.Result{"win": {games.Won, games.Lost}, "draw": {games.Draw, games.Draw}}[d.choice]
}

var dareGame = games.Define(games.Def[string, int]{ID: "dare", Title: "Dare", New: newDare})

func TestAnOutsideGameIsPlayedAgainAfterItBreaksAndAfterADraw(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Games: []*games.Game{dareGame}, Limits: unlimited})
	c, room := organize(t, n, n, 2, fields{"format": "knockout", "game": "dare"}), ""
	c.host.Send("begin", c.at).WantOK()
	for i, move := range []string{"break", "draw", "win"} {
		room = hears(c.host, `#.live.0.room|#(!="`+room+`")`).Str
		for _, player := range c.players {
			player.Join(room).WantOK()
		}
		testbed.StartMatch(c.players...)
		c.players[i/2].Move(0, move).Want("ok", "room_not_found")
	}
	n.shows(t, c.path, "[phase,rounds.0.0.[matches.#,results]]", `["finished",[2,["lost","won"]]]`)
}

func TestAPlayerWhoWithdrawsOrIsDeletedForfeitsTheirMatch(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 4, fields{"format": "swiss", "rounds": 1})
		c.host.Send("begin", c.at).WantOK()
		testbed.StartMatch(c.come(1, 1), c.come(3, 1))
		c.players[0].Again(b.Site).Send("withdraw", c.at).WantOK()
		c.players[2].Sees("[tournament,results,rated]", `["`+c.code+`",["lost","won"]]`)
		same(t, "the status", a.as(c.players[1]).fetch(t, http.MethodDelete, "/api/me").Status, http.StatusNoContent)
		b.shows(t, c.path, "[phase,players.#.[name,points]]", `["finished",[["P3",1],["P1",0],["P4",1],["Deleted player",0]]]`)
	})
}

func TestAFinishedTournamentIsKeptLikeARecord(t *testing.T) {
	t.Parallel()
	cfg := hub.Config{Data: t.TempDir()}
	n := open(t, cfg)
	c := organize(t, n, n, 2, fields{"format": "knockout"})
	c.host.Send("begin", c.at).WantOK()
	c.beat(2, 1, 1)
	hears(c.host, `#(phase=="finished")`)
	testbed.Must(t, n.hub.Close())

	n = open(t, cfg)
	n.shows(t, c.path, "players.0.name", `"P2"`)
	contains(t, n.Get(t, "/t/"+c.code), "Dice")
	testbed.Must(t, n.hub.Close())

	cfg.Keep = time.Millisecond
	n = open(t, cfg)
	testbed.Eventually(t, "the tournament to go", func() bool { return n.Status(c.path) == http.StatusNotFound })
}

func TestAnEntrantWhoGivesUpTheirSeatGetsItBackUnderTheNameThatTheyEnteredWith(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 2, fields{"format": "knockout"})
		c.host.Send("begin", c.at).WantOK()
		entrant := c.come(1, 1)
		room := entrant.State().Room
		entrant.Leave().WantOK()
		entrant.Send("rename", fields{"name": "Rude"}).WantOK()
		entrant.Join(room).WantOK()
		c.come(2, 1).Sees(`seats.#(id=="`+entrant.ID+`").name`, `"P1"`)
	})
}
