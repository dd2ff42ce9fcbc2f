//go:build integration

package integration

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/testbed"
)

// scale says how much a site holds. Its regular has a seat in each of the rooms, and has played each of the records.
type scale struct{ rooms, records, plies, ranked, matches, entrants, online, bans int }

var scales = map[string]scale{
	"small": {rooms: 1, records: 11, plies: 4, ranked: 2, matches: 1, entrants: 4, online: 2, bans: 1},
	"large": {rooms: 180, records: 50, plies: 300, ranked: 100, matches: 16, entrants: 1023, online: 3000, bans: 9900},
}

// timedRoutes are asked in this order, by the regular or the admin. A capital word stands for an id or a code.
var timedRoutes = []string{
	"GET /healthz", "GET /readyz", "GET /api/games", "GET /api/lobby",
	"GET /", "GET /r/ROOM", "GET /m/MATCH", "GET /t/CUP", "GET /p/PLAYER",
	"GET /api/matches/MATCH", "GET /api/matches/MATCH/views", "GET /api/matches/MATCH/export", "GET /api/matches/RATED/ratings",
	"GET /api/players/PLAYER", "GET /api/players/PLAYER/matches", "GET /api/players/RANKED/ratings?game=chess",
	"GET /api/me/matches", "GET /api/me/tournaments",
	"GET /api/leaderboard?game=chess", "GET /api/ratings?game=chess", "GET /api/tournaments/CUP", "GET /api/tournaments/CUP/standings.csv",
	"GET /admin/rooms", "GET /admin/players", "GET /admin/bans", "PUT /admin/bans/192.0.2.1", "DELETE /admin/bans/192.0.2.1",
	`POST /admin/rooms {"game":"dice","players":[{"id":"GUEST","name":"Lin"},{"id":"RANKED","name":"Sam"}]}`,
	"DELETE /admin/rooms/SPARE", "DELETE /admin/players/GUEST",
}

// BenchmarkRequests prints the median time of each WebSocket request and each route, in milliseconds.
// Each round asks for another record, so that no replay is one that the server has kept.
func BenchmarkRequests(b *testing.B) {
	for store, newStore := range storeFlags {
		for size, scale := range scales {
			b.Run(store+"/"+size, func(b *testing.B) {
				node := testbed.StartNode(b, append(newStore(b), "--admin-token", clubToken)...)
				s := stockSite(b, node.Site, scale)
				for b.Loop() {
					for _, match := range s.records[:11] {
						outlast(100 * time.Millisecond) // as long as a leaderboard rests
						s.names["MATCH"] = match
						s.askRequests()
						s.askRoutes()
					}
				}
				for _, name := range slices.Sorted(maps.Keys(s.times)) {
					times := slices.Sorted(slices.Values(s.times[name]))
					fmt.Printf("%-16s %-45s %7.2f\n", store+"/"+size, name, times[len(times)/2].Seconds()*1000)
				}
			})
		}
	}
}

// stockedSite is a site with something to read, and the times taken so far.
type stockedSite struct {
	b       *testing.B
	site    testbed.Site
	regular *testbed.Client
	records []string
	openCup testbed.Fields
	names   map[string]string
	times   map[string][]time.Duration
}

func stockSite(b *testing.B, site testbed.Site, size scale) *stockedSite {
	s := &stockedSite{b: b, site: site, names: map[string]string{}, times: map[string][]time.Duration{}}
	plies := longChessGame(b, size.plies)
	s.regular = seatRegulars(b, site, 2, size.rooms, 2)[0]
	s.names["PLAYER"], s.names["ROOM"] = s.regular.ID, s.regular.State().Room
	for batch := range slices.Chunk(make([]pair, size.records), 10) {
		for i := range batch {
			ada, lin := s.regular.Again(site), site.Hello(b, "Lin")
			lin.Join(ada.Create("chess", testbed.Fields{"bank": 3600, "public": true})).WantOK()
			testbed.StartMatch(ada, lin)
			batch[i].players = [2]*testbed.Client{ada, lin}
			s.records = append(s.records, ada.State().Match)
		}
		playAll(b, batch, plies, 0, len(plies))
		for _, p := range batch {
			p.players[0].Leave().WantOK()
			p.players[0].Close()
		}
	}
	s.rank(size, plies)

	cup := organize(b, []testbed.Site{site}, size.entrants, testbed.Fields{"format": "swiss", "wait": 600})
	organized := cup.host.Send("organize", testbed.Fields{"name": "Open", "game": "dice", "format": "swiss"}).Want("ok")
	s.openCup = testbed.Fields{"tournament": organized.Get("tournament").Str}
	cup.askAll("enter", func(int) testbed.Fields { return s.openCup })
	cup.host.Send("begin", cup.at).WantOK()
	cup.askAll("follow", func(int) testbed.Fields { return testbed.Fields{"on": false} })
	s.names["CUP"] = cup.at["tournament"].(string)

	for range size.online {
		site.Hello(b, "Sam").Create("dice", testbed.Fields{"public": true})
	}
	var bans errgroup.Group
	bans.SetLimit(16)
	for i := range size.bans {
		bans.Go(func() error { return s.fetch("PUT", fmt.Sprintf("/admin/bans/10.0.%d.%d", i/256, i%256), "") })
	}
	testbed.Must(b, bans.Wait())
	return s
}

// rank fills the leaderboards. Every match is a draw, so that nobody waits for an equal.
func (s *stockedSite) rank(size scale, plies []string) {
	var players []*testbed.Client
	for range size.ranked {
		players = append(players, s.site.Hello(s.b, "Ada"))
	}
	for range size.matches {
		for _, player := range players {
			player.Queue("chess").WantOK()
		}
		for _, player := range players {
			player.Await("the quick match", testbed.State.Waiting)
			player.Ready().WantOK()
		}
		for seat, ply := range plies[:2] {
			for _, player := range players {
				if player.Await("the match", testbed.State.Playing).You.Seat == seat {
					player.Move(0, ply).WantOK()
				}
			}
		}
		for _, player := range players {
			player.Send("offer", testbed.Fields{"kind": "draw", "n": 1}).WantOK()
		}
		for _, player := range players {
			s.names["RATED"], s.names["RANKED"] = player.Await("the end", testbed.State.Finished).Match, player.ID
		}
	}
}

func (s *stockedSite) time(name string, do func()) {
	began := time.Now()
	do()
	s.times[name] = append(s.times[name], time.Since(began))
}

func (s *stockedSite) askRequests() {
	type fields = testbed.Fields
	ada, lin := s.site.Dial(s.b), s.site.Hello(s.b, "Lin")
	defer ada.Close()
	defer lin.Close()
	ask := func(c *testbed.Client, kind string, f fields) (reply testbed.Reply) {
		s.time(kind, func() { reply = c.Send(kind, f).Want("ok", "welcome", "pong") })
		return reply
	}
	ask(ada, "hello", fields{"name": "Ada", "token": s.regular.Token})
	ask(ada, "ping", nil)
	ask(ada, "link", nil)
	ask(ada, "lobby", nil)
	s.time("lobby, until places", func() {
		ada.Send("lobby", fields{"on": false, "places": true}).WantOK()
		ada.Next("places")
	})
	ask(ada, "queue", fields{"game": "dice"})
	ask(ada, "detach", nil)

	ask(ada, "create", fields{"game": "chess", "host": true})
	room := fields{"room": ada.Await("the room", testbed.State.Waiting).Room}
	ask(ada, "fill", nil)
	ask(ada, "vacate", fields{"seat": 1})
	ask(ada, "settle", fields{"chat": "on", "locked": false})
	ask(lin, "watch", room)
	ask(lin, "join", room)
	ask(ada, "arrange", fields{"seats": []string{lin.ID, s.regular.ID}})
	ask(ada, "chat", fields{"text": "Good luck"})
	ask(ada, "ready", nil)
	ask(lin, "ready", nil)
	you := lin.Await("her turn", testbed.State.MyTurn).You
	ask(lin, "move", fields{"n": you.N, "move": you.Moves[0]})
	ask(lin, "offer", fields{"kind": "draw", "n": you.N + 1})
	ask(ada, "back", nil)
	ask(ada, "resign", nil)
	ask(ada, "remove", fields{"player": lin.ID})
	ask(ada, "quit", room)
	lin.Create("dice")
	ask(lin, "leave", nil)
	s.names["GUEST"], s.names["SPARE"] = lin.ID, lin.Create("dice")

	own := fields{"tournament": ask(ada, "organize", fields{"name": "Cup", "game": "dice", "format": "knockout"}).Get("tournament").Str}
	ask(ada, "follow", s.openCup)
	ask(ada, "enter", s.openCup)
	ask(ada, "withdraw", s.openCup)
	lin.Send("enter", own).WantOK()
	s.site.Hello(s.b, "Sam").Send("enter", own).WantOK()
	ask(ada, "begin", own)
}

func (s *stockedSite) askRoutes() {
	for _, route := range timedRoutes {
		asked := route
		for word, name := range s.names {
			asked = strings.ReplaceAll(asked, word, name)
		}
		parts := append(strings.Fields(asked), "")
		name, _, _ := strings.Cut(route, " {")
		s.time(name, func() { testbed.Must(s.b, s.fetch(parts[0], parts[1], parts[2])) })
	}
}

// fetch keeps its connection and takes gzip, as a browser does.
func (s *stockedSite) fetch(method, path, body string) error {
	request, err := http.NewRequest(method, s.site.URL+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	token := s.regular.Token
	if strings.HasPrefix(path, "/admin/") {
		token = clubToken
	}
	request.Header = http.Header{"Authorization": {"Bearer " + token}, "Accept-Encoding": {"gzip"}}
	response, err := keptAlive.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s %s: %s", method, path, response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

var keptAlive = &http.Client{Timeout: testbed.Patience, Transport: &http.Transport{MaxIdleConnsPerHost: 16}}
