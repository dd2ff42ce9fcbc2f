package api

import (
	"net/http"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/tournaments"
)

// serveSeason serves a season as JSON, or for a spreadsheet.
func (t tournamentRoutes) serveSeason(w http.ResponseWriter, r *http.Request) error {
	var season *tournaments.Season
	err := t.at(r.PathValue("code"), r, func(code string) (err error) {
		season, err = t.tournaments.Season(code)
		return err
	})
	if err != nil {
		return err
	}
	for _, p := range season.Players {
		if name, isMember := t.accounts.MemberName(p.ID); isMember { // a new name reaches only their latest tournaments
			p.Name = name
		}
	}
	if !strings.HasSuffix(r.URL.Path, ".csv") {
		return router.Answer(w, season, nil)
	}
	return writeCSV(w, "season-"+season.Tournaments[len(season.Tournaments)-1].Tournament+".csv", seasonRows(season))
}

// seasonRows has a column for each tournament, which is empty for those who took no part in it.
func seasonRows(season *tournaments.Season) [][]any {
	heading := []any{"rank", "name", "points", "played"}
	for _, t := range season.Tournaments {
		heading = append(heading, t.Name+" ("+time.UnixMilli(t.At).UTC().Format(time.DateOnly)+")")
	}
	rows := [][]any{append(heading, "id")}
	for _, p := range season.Players {
		row := []any{p.Rank, p.Name, p.Points, p.Played}
		for _, points := range p.Results {
			if points == nil {
				row = append(row, "")
			} else {
				row = append(row, *points)
			}
		}
		rows = append(rows, append(row, p.ID))
	}
	return rows
}
