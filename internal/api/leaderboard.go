package api

import (
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/fresh"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
)

func gameAsked(c *catalog.Catalog, r *http.Request) (string, error) {
	game := r.URL.Query().Get("game")
	if game == "" {
		return "", protocol.BadRequest.Englishf("name a game, as in ?game=%s", c.Offered()[0])
	}
	if c.Game(game) == nil {
		return "", protocol.UnknownGame.Englishf("this server has no game %.40q", game)
	}
	return game, nil
}

// No number of readers may keep the rooms waiting, so a leaderboard rests between builds, and its answers leave one by one.
const (
	buildPause       = 100 * time.Millisecond
	answersPerSecond = 500
)

// leaderboard has one form for programs and one for a spreadsheet.
type leaderboard struct {
	json []byte
	rows func() [][]any
}

// leaderboardRoute serves one kind of leaderboard. Those who ask together share a build.
func leaderboardRoute(c *catalog.Catalog, kind string, build func(game string) (leaderboard, error)) router.Handler {
	builds := map[string]*fresh.Read[leaderboard]{}
	answers := rate.NewLimiter(answersPerSecond, 2)
	for _, game := range c.All() {
		builds[engine.Of(game).Info().ID] = new(fresh.Read[leaderboard])
	}
	return func(w http.ResponseWriter, r *http.Request) error {
		game, err := gameAsked(c, r)
		if err != nil {
			return err
		}
		b, err := builds[game].Get(buildPause, func() (leaderboard, error) { return build(game) })
		_ = answers.Wait(r.Context()) // which fails if the reader has gone
		switch {
		case err != nil:
			return err
		case strings.HasSuffix(r.URL.Path, ".csv"):
			return writeCSV(w, game+"-"+kind+".csv", b.rows())
		default:
			return router.WriteJSON(w, b.json)
		}
	}
}

func (p playerRoutes) byWins(game string) (leaderboard, error) {
	standings, err := p.players.Leaderboard(game)
	return leaderboard{protocol.Encode(map[string]any{"players": standings}), func() [][]any { return winsRows(standings) }}, err
}

func winsRows(standings []players.Standing) [][]any {
	rows, rank := [][]any{{"rank", "name", "won", "lost", "draw"}}, 1
	for i, s := range standings {
		if above := standings[max(0, i-1)]; s.Won != above.Won || s.Lost != above.Lost {
			rank = i + 1
		}
		rows = append(rows, []any{rank, s.Name, s.Won, s.Lost, s.Draw})
	}
	return rows
}

func (p playerRoutes) byRating(game string) (leaderboard, error) {
	best, err := p.players.Best(game)
	return leaderboard{protocol.Encode(map[string]any{"players": best}), func() [][]any { return ratingRows(best) }}, err
}

func ratingRows(best []players.Ranked) [][]any {
	rows, rank := [][]any{{"rank", "name", "rating", "rd", "played"}}, 1
	for i, s := range best {
		if above := best[max(0, i-1)]; s.Rating.Rating != above.Rating.Rating || s.RD != above.RD {
			rank = i + 1
		}
		rows = append(rows, []any{rank, s.Name, int(s.Rating.Rating + 0.5), int(s.RD + 0.5), s.Played})
	}
	return rows
}
