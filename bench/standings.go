package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"time"

	"github.com/tidwall/gjson"
)

// fromStart measures a server as it starts, and then in each of the given ways.
func fromStart(then ...measure) measure {
	return func(ctx context.Context, s *site) (figures, error) {
		idle, err := s.readAfter(ctx, 500*time.Millisecond)
		if err != nil {
			return nil, err
		}
		all := figures{startup: milliseconds(s.nodes[0].startup), memoryAtStart: idle.memory / mib}
		for _, m := range then {
			f, err := m(ctx, s)
			if err != nil {
				return nil, err
			}
			maps.Copy(all, f)
		}
		return all, nil
	}
}

func readStandings(_ context.Context, s *site) (f figures, err error) {
	api := "http://" + s.nodes[0].addr + "/api/"
	f = figures{}
	if f[leaderboard], err = s.timeReading(api+"leaderboard?game=dice", "players"); err != nil {
		return nil, err
	}
	f[historyPage], err = s.timeReading(api+"players/"+player(regular).ID+"/matches", "matches")
	return f, err
}

// timeReading gives the median time, in milliseconds, to fetch a list that must not be empty.
func (s *site) timeReading(url, list string) (float64, error) {
	times := make([]float64, max(3, s.sized(25)))
	for i := range times {
		time.Sleep(s.warm / 20) // longer than a leaderboard rests
		began := time.Now()
		res, err := web.Get(url)
		if err != nil {
			return 0, err
		}
		body, err := io.ReadAll(res.Body)
		res.Body.Close()
		times[i] = milliseconds(time.Since(began))
		if err != nil {
			return 0, err
		}
		if res.StatusCode != http.StatusOK || !gjson.GetBytes(body, list+".0").Exists() {
			return 0, fmt.Errorf("%s lists no %s: %s %.200s", url, list, res.Status, body)
		}
	}
	return median(times), nil
}
