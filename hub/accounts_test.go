package hub_test

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

const jwtSecret = "a secret that is long enough to be safe"

// signed gives a token that is good for an hour, unless the claims say otherwise.
func signed(t *testing.T, claims fields) string {
	all := jwt.MapClaims{"exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(all, claims)
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, all).SignedString([]byte(jwtSecret))
	testbed.Must(t, err)
	return token
}

func (n node) bearing(auth string) node {
	n.Site = n.With("Authorization", "Bearer "+auth)
	return n
}

func TestAJWTNamesThePlayer(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{JWT: hub.JWT{Secret: jwtSecret + "\n"}})
	guest := n.Hello(t, "Lin")
	for claim, want := range map[any]string{"Ada": "Ada", strings.Repeat("Ada ", 9): "Ada Ada Ada Ada Ada Ada", "\u200b": "Typed", "ada@example.com": "Typed", nil: "Typed", 7: "Typed"} {
		ada := n.Dial(t).Greet(fields{"auth": " " + signed(t, fields{"sub": "ada", "name": claim}) + "\n", "name": "Typed", "token": guest.Token})
		same(t, "the welcome", ada.Welcome.Get("[player,token]").Raw, `[{"id":"u:ada","name":"`+want+`"}]`)
	}
	c, nameless := n.Dial(t), signed(t, fields{"sub": 9007199254740993})
	for _, sub := range []any{nil, "", "two words", "a\nb", strings.Repeat("x", 256), true} {
		contains(t, c.Send("hello", fields{"auth": signed(t, fields{"sub": sub}), "name": "Ada"}).Want("bad_auth").Raw, "claim sub")
	}
	c.Send("hello", fields{"auth": "", "name": "Ada"}).WantError("bad_auth")
	c.Send("hello", fields{"auth": nameless}).WantError("bad_name")
	c.Send("hello", fields{"auth": nameless, "link": guest.Send("link", nil).Get("code").Str}).WantError("bad_link")
	same(t, "who a hello without auth is after those", c.Greet(fields{"name": "Lin", "token": guest.Token}).ID, guest.ID)

	c = n.Dial(t).Greet(fields{"auth": nameless, "name": "Ada"})
	same(t, "the id for a number", c.ID, "u:9007199254740993")
	c.Send("hello", fields{"auth": signed(t, fields{"sub": "eve", "name": "Eve"})}).WantError("bad_request")
	c.Send("link", nil).WantError("forbidden")
	expired := signed(t, fields{"sub": "ada", "exp": 1})
	same(t, "the statuses", []int{n.bearing(guest.Token).Status("/api/me/matches"), n.bearing(expired).Status("/api/me/matches")}, []int{200, 401})
}

func TestAPlayerWithAnyRealSubHasAHistoryRatingsAndErasure(t *testing.T) {
	onEachStore(t, func(t *testing.T, n, other node) {
		odd := `https://id.example/zoë?a=1&b=%2F#{"\<'`
		odd += strings.Repeat("x", 255-len([]rune(odd)))
		auth, shorter := signed(t, fields{"sub": odd, "name": "Zoë"}), signed(t, fields{"sub": "https:", "name": "Eve"})
		zoe, lin := n.Dial(t).Greet(fields{"auth": auth}), other.Hello(t, "Lin")
		same(t, "her id", zoe.ID, "u:"+odd)
		ratedGame(zoe, lin)
		room := zoe.Create("dice")
		lin.Join(room).WantOK()
		match := resignedMatch(zoe, lin)
		own := "/api/players/" + url.PathEscape(zoe.ID)
		n.bearing(auth).shows(t, "/api/me/matches", "matches.#", "2")
		n.shows(t, own, "ratings.chess.played", "1")
		n.shows(t, own+"/matches", "matches.#", "1")
		n.shows(t, "/api/leaderboard?game=chess", "players.#", "2")
		contains(t, n.Dial(t).Greet(fields{"auth": auth}).Welcome.Get("rooms").Raw, room)
		same(t, "the rooms of an id that hers starts with", n.Dial(t).Greet(fields{"auth": shorter}).Welcome.Get("rooms.#").Raw, "0")
		n.bearing(shorter).shows(t, "/api/me/matches", "matches.#", "0")

		same(t, "the status of her erasure", n.bearing(auth).fetch(t, http.MethodDelete, "/api/me").Status, http.StatusNoContent)
		n.shows(t, "/api/matches/"+match, "seats.#.name", `["Deleted player","Lin"]`)
		n.shows(t, "/api/leaderboard?game=chess", "players.#.name", `["Lin"]`)
		n.shows(t, "/api/ratings?game=chess", "players.#.name", `["Lin"]`)
	})
}

func TestWithNoGuestsOnlyAnAuthWillDo(t *testing.T) {
	t.Parallel()
	n, token := open(t, hub.Config{JWT: hub.JWT{Secret: jwtSecret}, NoGuests: true}), strings.Repeat("A", 26)
	c := n.Dial(t)
	for _, hello := range []fields{{}, {"name": "Ada"}, {"name": "Ada", "token": token}, {"link": "AAAAAAAAAA"}} {
		c.Send("hello", hello).WantError("bad_auth")
	}
	c.Greet(fields{"auth": signed(t, fields{"sub": "ada", "name": "Ada"})})
	same(t, "the statuses", []int{n.Status("/api/me/matches"), n.bearing(token).Status("/api/me/matches")}, []int{401, 401})

	open(t, hub.Config{}).Dial(t).Send("hello", fields{"name": "Ada", "auth": "any"}).WantError("bad_auth")
}

func TestAuthenticateTakesAnyTokenAlsoBesideIdentify(t *testing.T) {
	t.Parallel()
	likeAToken := strings.Repeat("A", 26)
	cfg := hub.Config{Authenticate: func(ctx context.Context, auth string) (hub.Player, error) {
		switch auth {
		case likeAToken:
			return hub.Player{ID: "member-1", Name: "Ada"}, nil
		case "bad id":
			return hub.Player{ID: auth}, nil
		case "slow":
			<-ctx.Done()
		case "panic":
			panic("a secret of the site's")
		}
		return hub.Player{}, errors.New("a secret of the site's")
	}}
	n := open(t, cfg)
	for auth, code := range map[string]string{"wrong": "bad_auth", "bad id": "bad_auth", "slow": "unavailable", "panic": "unavailable"} {
		same(t, "whether the site's error shows", strings.Contains(n.Dial(t).Send("hello", fields{"auth": auth}).Want(code).Raw, "secret"), false)
	}
	same(t, "the log", []int{n.log.count("Authenticate panicked"), n.log.count("does not allow"), n.log.count("a secret")}, []int{1, 1, 0})
	ada, lin := n.Dial(t).Greet(fields{"auth": likeAToken}), n.Hello(t, "Lin")
	same(t, "her id", ada.ID, "member-1")
	lin.Join(ada.Create("dice")).WantOK()
	resignedMatch(ada, lin)
	for _, token := range []string{likeAToken, lin.Token} {
		n.bearing(token).shows(t, "/api/me/matches", "matches.#", "1")
	}

	cfg.Identify = func(r *http.Request) (hub.Player, error) {
		if r.Header.Get("Cookie") == "" {
			return hub.Player{}, http.ErrNoCookie
		}
		return hub.Player{ID: "member-2", Name: "Lin"}, nil
	}
	n = open(t, cfg)
	n.Dial(t).Send("hello", fields{"name": "Guest"}).WantError("bad_auth")
	member := n.With("Cookie", "yes")
	for id, c := range map[string]*testbed.Client{"member-1": n.Dial(t).Greet(fields{"auth": likeAToken}), "member-2": member.Hello(t, "")} {
		same(t, "the id", c.ID, id)
	}
	same(t, "the statuses", []int{n.Status("/api/me/matches"), n.bearing(likeAToken).Status("/api/me/matches"), member.Status("/api/me/matches")}, []int{401, 200, 200})
}

func TestANodeStartsAndServesGuestsWhileItsKeyServerIsDown(t *testing.T) {
	t.Parallel()
	down := httptest.NewServer(http.NotFoundHandler())
	defer down.Close()
	n := open(t, hub.Config{JWT: hub.JWT{KeysURL: down.URL, Issuer: "site"}})
	n.Hello(t, "Lin")
	testbed.Eventually(t, "the log to say so", func() bool { return n.log.count("cannot fetch the key set") > 0 })
}

func TestALogInThatCannotWorkIsRefused(t *testing.T) {
	t.Parallel()
	good := hub.JWT{Secret: jwtSecret}
	for _, c := range []struct {
		field string
		cfg   hub.Config
	}{
		{"JWT.Secret", hub.Config{JWT: hub.JWT{Secret: "hunter2" + strings.Repeat(" ", 32)}}},
		{"JWT.Secret", hub.Config{JWT: hub.JWT{Issuer: "site"}}},
		{"JWT.KeysURL", hub.Config{JWT: hub.JWT{KeysURL: "keys.json?hunter2"}}},
		{"JWT.Audience", hub.Config{JWT: hub.JWT{KeysURL: "http://127.0.0.1:1/hunter2", Issuer: " "}}},
		{"Authenticate", hub.Config{JWT: good, Authenticate: func(context.Context, string) (hub.Player, error) { return hub.Player{}, nil }}},
		{"NoGuests", hub.Config{NoGuests: true}},
		{"LoginURL", hub.Config{LoginURL: "/login"}},
		{"LoginURL", hub.Config{JWT: good, LoginURL: "javascript:alert(1)"}},
	} {
		c.cfg.Games, c.cfg.Data = []*games.Game{dice.Game}, t.TempDir()
		_, err := hub.Open(c.cfg)
		if wrong, ok := errors.AsType[*hub.ConfigError](err); !ok || wrong.Field != c.field || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want an error in %s", err, c.field)
		}
	}
}

func TestWithNoGuestsStrangersSeeNoList(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{JWT: hub.JWT{Secret: jwtSecret}, NoGuests: true, AdminToken: adminToken, Origins: []string{"https://club.example"}})
	auth := signed(t, fields{"sub": "ada", "name": "Ada"})
	ada, lin := n.Dial(t).Greet(fields{"auth": auth}), n.Dial(t).Greet(fields{"auth": signed(t, fields{"sub": "lin", "name": "Lin"})})
	lin.Join(ada.Create("chess")).WantOK()
	match := resignedMatch(ada, lin)
	n.bearing(auth).shows(t, "/api/me/matches", "matches.#", "1")
	cup := ada.Send("organize", fields{"game": "dice", "format": "swiss", "name": "Cup"}).Want("ok").Get("tournament").Str
	for _, list := range []string{
		"lobby", "players/u:ada", "players/u:ada/matches", "players/u:ada/ratings?game=chess", "ratings?game=chess", "ratings.csv?game=chess",
		"leaderboard?game=chess", "leaderboard.csv?game=chess", "tournaments/" + cup, "tournaments/" + cup + "/standings.csv",
	} {
		path := "/api/" + list
		strangers := []int{n.Status(path), n.bearing(strings.Repeat("A", 26)).Status(path), n.bearing(signed(t, fields{"sub": "ada", "exp": 1})).Status(path)}
		same(t, "what strangers get at "+path, strangers, []int{401, 401, 401})
		for _, token := range []string{auth, adminToken} {
			reply := get(t, n.bearing(token).Site, path)
			same(t, "the reply at "+path, []any{reply.Status, reply.Header.Get("Cache-Control")}, []any{200, "no-store"})
		}
		preflight, err := n.With("Origin", "https://club.example").Fetch(http.MethodOptions, path)
		testbed.Must(t, err)
		same(t, "the headers that another site may send", preflight.Header.Get("Access-Control-Allow-Headers"), "Authorization, Content-Type")
	}
	for _, path := range []string{"/api/games", "/api/matches/" + match, "/api/matches/" + match + "/views", "/api/matches/" + match + "/export"} {
		same(t, "the status of "+path, n.Status(path), http.StatusOK)
	}
}

func TestASitesCookieOpensTheLists(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Identify: func(r *http.Request) (hub.Player, error) {
		_, err := r.Cookie("member")
		return hub.Player{ID: "ada"}, err
	}})
	same(t, "the statuses", []int{n.Status("/api/lobby"), n.With("Cookie", "member=yes").Status("/api/lobby")}, []int{401, 200})
}
