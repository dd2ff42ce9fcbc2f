package main

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
)

const (
	betweenMatches = 10 * time.Second // so a million take four months
	// Each player has about 20 matches, but for the regular, who is in every 25th.
	matchesForPlayer, regular, regularEvery = 20, 0, 25
	// A quick match counts towards the standings.
	quickEvery = 10
)

// stock starts a site off with its own copy of a store that holds this many finished matches.
func stock(matches int) step {
	return func(ctx context.Context, s *site) error {
		n := max(matches/s.shrink, min(matches, 2*regularEvery))
		original := filepath.Join(s.dir, "stock-"+strconv.Itoa(n))
		if err := s.once(fmt.Sprintf("storing %d matches", n), func() error { return fill(ctx, original, n) }); err != nil {
			return err
		}
		defer syscall.Sync() // or the copy would be written out during the run
		return os.CopyFS(s.data, os.DirFS(original))
	}
}

func fill(ctx context.Context, dir string, matches int) error {
	config := store.Config{Log: zerolog.Nop(), OnOutage: func() {}}
	stocked, err := embedded.Open(dir, config)
	if err != nil {
		return err
	}
	standings := players.New(documents.Store{Store: stocked}, nil, nil)
	first := time.Now().Add(-time.Duration(matches) * betweenMatches)
	for i := 1; i <= matches && err == nil; i++ {
		header, data := finishedMatch(i, matches, first.Add(time.Duration(i)*betweenMatches))
		err = errors.Join(ctx.Err(), stocked.Write(archive.Filing(header, data, true)))
		if i%quickEvery == 0 {
			err = errors.Join(err, count(standings, header))
		}
	}
	if err := errors.Join(err, stocked.Close()); err != nil {
		return err
	}
	// Months of matches in a minute leave a write-ahead log and a backlog of
	// compactions, which come of the pace and not of the size of the store.
	stocked, err = embedded.Open(dir, config)
	if err != nil {
		return err
	}
	awaitRest(ctx, dir)
	return stocked.Close()
}

func count(standings *players.Players, h record.Header) (err error) {
	for seat, player := range h.Seats {
		standing := players.Standing{ID: player.ID, Name: player.Name, Tally: players.TallyOf(h.Results[seat])}
		err = errors.Join(err, standings.AddTally(h.Game, standing, h.Ended, h.Match))
	}
	return err
}

// awaitRest returns once a second has passed with no file of the store made or deleted.
func awaitRest(ctx context.Context, dir string) {
	for before := []string(nil); ctx.Err() == nil; time.Sleep(time.Second) {
		files, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
		if slices.Equal(files, before) {
			return
		}
		before = files
	}
}

func player(n int) record.Player {
	id := sha256.Sum256([]byte(strconv.Itoa(n)))
	return record.Player{ID: fmt.Sprintf("p%x", id[:10]), Name: "Player " + strconv.Itoa(n)}
}

// finishedMatch is the ith public match of dice. Its record has the size and the randomness of a real one.
func finishedMatch(i, of int, ended time.Time) (record.Header, []byte) {
	var seed [32]byte
	rand.Read(seed[:])
	pool := max(2, 2*of/matchesForPlayer)
	winner, loser := player(1+i*7919%pool), player(1+(i*7919+1+int(seed[0])%(pool-1))%pool)
	if i%regularEvery == 0 {
		winner = player(regular)
	}
	h := record.Header{Match: record.NewMatchID(ended.UnixMilli()), Game: "dice", Ended: ended.UnixMilli(), Seats: []record.Player{winner, loser}}
	h.Results = []games.Result{games.Won, games.Lost}
	summary := fmt.Sprintf(`"match":%q,"game":"dice","options":{},"ended":%d,"seats":[{"id":%q,"name":%q},{"id":%q,"name":%q}],`+
		`"results":["won","lost"],"reason":"played"`, h.Match, h.Ended, winner.ID, winner.Name, loser.ID, loser.Name)
	moves := strings.Repeat(`,{"seat":0,"move":"roll"},{"seat":1,"move":"roll"}`, 5)[1:]
	return h, fmt.Appendf(nil, `{"format":1,"rules":1,%s,"commit":"%x","seed":"%x","salts":[%q,%q],"moves":[%s],`+
		`"view":{"rolls":[[3,6,1,4,5],[2,2,6,1,3]],"scores":[19,14]}}`, summary, sha256.Sum256(seed[:]), seed, rand.Text(), rand.Text(), moves)
}
