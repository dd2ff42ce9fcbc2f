package main

import (
	"fmt"
	"slices"
	"strings"
)

// A load is one way of playing, the trials that it is run in, and the rows of the table that come of them.
// Each row sets the first trial against another.
type load struct {
	name   string
	trials []trial
	rows   []row
}

// A trial is a server, or a size, under a load.
type trial struct {
	name    string
	steps   []step
	measure measure
}

type row struct {
	figure  figure
	against string  // a trial's name, or none
	goal    float64 // the worst ratio that the project accepts, or 0
	charted bool
}

const (
	parlor    = "Parlor"
	colyseus  = "Colyseus"
	boardgame = "boardgame.io"
	floor     = "floor"
)

var starts = map[string]step{parlor: startParlor, colyseus: startColyseus, boardgame: startBoardgame, floor: startFloor}

// sideBySide gives a trial for each of the named servers.
func sideBySide(m measure, servers ...string) (trials []trial) {
	for _, name := range servers {
		trials = append(trials, trial{name, []step{starts[name]}, m})
	}
	return trials
}

var allLoads = []load{
	{"closed", sideBySide(flatOut(500), parlor, colyseus, boardgame, floor), []row{
		{figure: movesPerSecond, against: colyseus, goal: 1, charted: true},
		{figure: movesPerSecond, against: boardgame, goal: 5},
		{figure: movesPerSecond, against: floor},
		{figure: cpuForMove, against: colyseus, charted: true},
		{figure: cpuForMove, against: floor, goal: 1.4},
	}},
	{"redis", []trial{
		{parlor, []step{startRedis, startParlor}, flatOut(500)},
		{floor, []step{startRedis, startFloor}, flatOut(500)},
	}, []row{
		{figure: movesPerSecond, against: floor, goal: 0.7},
	}},
	{"open", sideBySide(paced(500, 1000), parlor, colyseus, boardgame, floor), []row{
		{figure: opponentP50, against: colyseus, charted: true},
		{figure: opponentP50, against: boardgame},
		{figure: opponentP50, against: floor, goal: 1.5},
		{figure: opponentP99, against: colyseus},
		{figure: opponentP99, against: boardgame},
	}},
	{"idle", sideBySide(seated(8000), parlor, colyseus, boardgame), []row{
		{figure: memoryForConn, against: colyseus, goal: 1 / 1.7, charted: true},
		{figure: memoryForConn, against: boardgame},
	}},
	{"fanout", sideBySide(watched(5000, 10), parlor, colyseus), []row{
		{figure: opponentP50, against: colyseus, goal: 0.1, charted: true},
		{figure: lastSpectator, against: colyseus, goal: 1.2, charted: true},
	}},

	{"growth", []trial{
		{"5,000 rooms", []step{startParlor}, flatOut(5000)},
		{"500 rooms", []step{startParlor}, flatOut(500)},
	}, []row{
		{figure: cpuForMove, against: "500 rooms", goal: 1.3},
		{figure: movesPerSecond, against: "500 rooms"},
	}},
	{"stored", []trial{
		{"a million matches", []step{stock(1_000_000), startParlor}, fromStart(readStandings, flatOut(500))},
		{"an empty store", []step{stock(0), startParlor}, fromStart(flatOut(500))},
		{"2,000 matches", []step{stock(2000), startParlor}, readStandings},
	}, []row{
		{figure: startup, against: "an empty store", goal: 1.3},
		{figure: memoryAtStart, against: "an empty store", goal: 1.3},
		{figure: memoryInPlay, against: "an empty store", goal: 1.3},
		{figure: cpuForMove, against: "an empty store", goal: 1.3},
		{figure: leaderboard, against: "2,000 matches"},
		{figure: historyPage, against: "2,000 matches"},
	}},
	{"nodes", []trial{
		{"two nodes", []step{startRedis, startParlor, startParlor}, flatOut(500)},
		{"one node", []step{startRedis, startParlor}, flatOut(500)},
	}, []row{
		{figure: redisCPU, against: "one node"},
		{figure: redisScripts, against: "one node"},
		{figure: redisCommands, against: "one node"},
		{figure: redisPlayers, against: "one node"},
		{figure: cpuForMove, against: "one node"},
	}},
	{"capacity", sideBySide(fullHouse, parlor), []row{
		{figure: connections},
		{figure: movesPerSecond},
		{figure: memoryInPlay},
		{figure: opponentP50},
		{figure: opponentP99},
	}},
}

// choose finds the loads in a list of names with commas between them.
func choose(names string) (chosen []load, err error) {
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(allLoads, func(l load) bool { return l.name == strings.TrimSpace(name) })
		if i < 0 {
			return nil, fmt.Errorf("there is no load named %q; -h lists them", name)
		}
		chosen = append(chosen, allLoads[i])
	}
	return chosen, nil
}
