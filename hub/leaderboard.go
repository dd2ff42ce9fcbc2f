package hub

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/parlor/parlor/internal/fresh"
	"github.com/parlor/parlor/internal/protocol"
)

func (h *Hub) gameAsked(r *http.Request) (string, error) {
	game := r.URL.Query().Get("game")
	if game == "" {
		return "", protocol.BadRequest.Errorf("name a game, as in ?game=%s", h.offer.games[0].Info().ID)
	}
	if h.game(game) == nil {
		return "", protocol.UnknownGame.Errorf("this server has no game %.40q", game)
	}
	return game, nil
}

// No number of readers may keep the rooms waiting, so a leaderboard rests between builds, and its answers leave one by one.
const boardRest, boardAnswersPerSecond = 100 * time.Millisecond, 500

// board is a leaderboard, for programs and for a spreadsheet.
type board struct {
	json []byte
	rows [][]any
}

// boardRoute serves one kind of leaderboard. Those who ask together share a build.
func (h *Hub) boardRoute(kind string, build func(game string) (board, error)) func(http.ResponseWriter, *http.Request) error {
	builds, answers := map[string]*fresh.Read[board]{}, rate.NewLimiter(boardAnswersPerSecond, 2)
	for _, game := range h.games {
		builds[game.Info().ID] = new(fresh.Read[board])
	}
	return func(w http.ResponseWriter, r *http.Request) error {
		game, err := h.gameAsked(r)
		if err != nil {
			return err
		}
		b, err := builds[game].Get(boardRest, func() (board, error) { return build(game) })
		switch _ = answers.Wait(r.Context()); { // which fails if the reader has gone
		case err != nil:
			return err
		case strings.HasSuffix(r.URL.Path, ".csv"):
			return writeCSV(w, game+"-"+kind+".csv", b.rows)
		default:
			return writeJSON(w, b.json)
		}
	}
}

func (h *Hub) byWins(game string) (board, error) {
	standings, err := h.players.Leaderboard(game)
	rows, rank := [][]any{{"rank", "name", "won", "lost", "draw"}}, 1
	for i, s := range standings {
		if above := standings[max(0, i-1)]; s.Won != above.Won || s.Lost != above.Lost {
			rank = i + 1
		}
		rows = append(rows, []any{rank, s.Name, s.Won, s.Lost, s.Draw})
	}
	return board{protocol.Encode(map[string]any{"players": standings}), rows}, err
}

func (h *Hub) byRating(game string) (board, error) {
	best, err := h.players.Best(game)
	rows, rank := [][]any{{"rank", "name", "rating", "rd", "played"}}, 1
	for i, s := range best {
		if above := best[max(0, i-1)]; s.Rating.Rating != above.Rating.Rating || s.RD != above.RD {
			rank = i + 1
		}
		rows = append(rows, []any{rank, s.Name, int(s.Rating.Rating + 0.5), int(s.RD + 0.5), s.Played})
	}
	return board{protocol.Encode(map[string]any{"players": best}), rows}, err
}

// formula matches how a cell begins that a spreadsheet would run, in either width. One that splits
// lines at semicolons or tabs ignores our quotes, so for it a cell also begins after each of those.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([" ]*[=+\-@＝＋－＠])`)

// writeCSV writes a file for a spreadsheet, which needs the byte order mark to read it as UTF-8.
func writeCSV(w http.ResponseWriter, name string, rows [][]any) error {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	table := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			if text, isText := cell.(string); isText {
				cell = formula.ReplaceAllString(text, "$1'$2")
			}
			table[i] = append(table[i], fmt.Sprint(cell))
		}
	}
	_, _ = w.Write([]byte("\uFEFF")) // an error in writing could not be answered
	_ = csv.NewWriter(w).WriteAll(table)
	return nil
}
