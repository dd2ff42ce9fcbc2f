package storetest

import (
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
)

// Record is that of a rated match that took no time, and that the first player won. A name is an id in capitals.
func Record(at int64, players ...string) *record.Record {
	r := &record.Record{Match: record.NewMatchID(at), Game: "game", Ended: at, Rated: true}
	for _, id := range players {
		r.Seats = append(r.Seats, record.Player{ID: id, Name: strings.ToUpper(id)})
		r.Results = append(r.Results, games.Lost)
	}
	r.Results[0] = games.Won
	return r
}
