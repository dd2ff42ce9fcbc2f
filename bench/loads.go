package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/protocol"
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
	against string // a trial's name, or none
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
		{figure: movesPerSecond, against: colyseus, charted: true},
		{figure: movesPerSecond, against: boardgame},
		{figure: movesPerSecond, against: floor},
		{figure: cpuForMove, against: colyseus, charted: true},
		{figure: cpuForMove, against: floor},
	}},
	{"redis", []trial{
		{parlor, []step{startRedis, startParlor}, flatOut(500)},
		{floor, []step{startRedis, startFloor}, flatOut(500)},
	}, []row{
		{figure: movesPerSecond, against: floor},
	}},
	{"open", sideBySide(paced(500, 1000), parlor, colyseus, boardgame, floor), []row{
		{figure: opponentP50, against: colyseus, charted: true},
		{figure: opponentP50, against: boardgame},
		{figure: opponentP50, against: floor},
		{figure: opponentP99, against: colyseus},
		{figure: opponentP99, against: boardgame},
	}},
	{"idle", sideBySide(seated(8000), parlor, colyseus, boardgame), []row{
		{figure: memoryForConn, against: colyseus, charted: true},
		{figure: memoryForConn, against: boardgame},
	}},
	{"fanout", sideBySide(watched(5000, 10), parlor, colyseus), []row{
		{figure: opponentP50, against: colyseus, charted: true},
		{figure: lastSpectator, against: colyseus, charted: true},
	}},

	{"page", []trial{
		{"the page's path", []step{startParlor}, pagePath(500)},
		{"bare moves", []step{startParlor}, flatOut(500)},
	}, []row{
		{figure: cpuForMove, against: "bare moves"},
	}},
	{"restart", []trial{
		{"20 rooms each", []step{startParlor}, restarting(5000, 20)},
		{"1 room each", []step{startParlor}, restarting(5000, 1)},
	}, []row{
		{figure: allBack, against: "1 room each"},
		{figure: allHavePlaces, against: "1 room each"},
		{figure: peakMemory, against: "1 room each"},
	}},
	{"lobby", []trial{
		{"the page", []step{startParlor}, busyLobby(5000, 100, inLobby)},
		{"whole lobbies", []step{startParlor}, busyLobby(5000, 100, protocol.Request{Type: "lobby"})},
	}, []row{
		{figure: bytesToPage, against: "whole lobbies"},
	}},
	{"readers", []trial{
		{"32 readers", []step{stock(20_000), startParlor}, besideReaders(32, paced(500, 1000))},
		{"no readers", []step{stock(20_000), startParlor}, paced(500, 1000)},
	}, []row{
		{figure: opponentP99, against: "no readers"},
	}},
	{"stop", []trial{
		{"on Redis", []step{startRedis, startParlor}, stopping(2500)},
		{"embedded store", []step{startParlor}, stopping(2500)},
	}, []row{
		{figure: timeToExit, against: "embedded store"},
	}},
	{"chess", []trial{
		{"2,000 games", []step{startParlor}, chessNight(2000, 5000)},
		{"a tenth", []step{startParlor}, chessNight(200, 500)},
	}, []row{
		{figure: coresUsed, against: "a tenth"},
		{figure: memoryInPlay, against: "a tenth"},
		{figure: opponentP99, against: "a tenth"},
	}},

	{"growth", []trial{
		{"5,000 rooms", []step{startParlor}, flatOut(5000)},
		{"500 rooms", []step{startParlor}, flatOut(500)},
	}, []row{
		{figure: cpuForMove, against: "500 rooms"},
		{figure: movesPerSecond, against: "500 rooms"},
	}},
	{"stored", []trial{
		{"a million matches", []step{stock(1_000_000), startParlor}, fromStart(readStandings, flatOut(500))},
		{"an empty store", []step{stock(0), startParlor}, fromStart(flatOut(500))},
		{"2,000 matches", []step{stock(2000), startParlor}, readStandings},
	}, []row{
		{figure: startup, against: "an empty store"},
		{figure: memoryAtStart, against: "an empty store"},
		{figure: memoryInPlay, against: "an empty store"},
		{figure: cpuForMove, against: "an empty store"},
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
