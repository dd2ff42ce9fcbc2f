package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A figure is one thing that a run measures.
type figure struct {
	name, unit   string
	moreIsBetter bool
}

var (
	movesPerSecond = figure{name: "moves a second", moreIsBetter: true}
	cpuForMove     = figure{name: "CPU for a move", unit: "µs"}
	opponentP50    = figure{name: "p50 to the opponent", unit: "ms"}
	opponentP99    = figure{name: "p99 to the opponent", unit: "ms"}
	lastSpectator  = figure{name: "p50 to the last spectator", unit: "ms"}
	memoryForConn  = figure{name: "memory for a connection", unit: "KiB"}
	memoryAtStart  = figure{name: "memory at the start", unit: "MiB"}
	memoryInPlay   = figure{name: "memory in play", unit: "MiB"}
	startup        = figure{name: "start-up", unit: "ms"}
	connections    = figure{name: "connections", moreIsBetter: true}
	leaderboard    = figure{name: "reading a leaderboard", unit: "ms"}
	historyPage    = figure{name: "reading a page of history", unit: "ms"}
	redisCPU       = figure{name: "Redis's CPU for a move", unit: "µs"}
	redisScripts   = figure{name: "scripts called for a move"}
	redisCommands  = figure{name: "commands for a move, with those in scripts"}
	redisPlayers   = figure{name: "players that would fill Redis's core", moreIsBetter: true}
	coresUsed      = figure{name: "CPU", unit: "% of a core"}
	bytesToPage    = figure{name: "sent to a visitor", unit: "kB/s"}
	allBack        = figure{name: "until all are in their rooms", unit: "s"}
	allHavePlaces  = figure{name: "until all have their lists of rooms too", unit: "s"}
	peakMemory     = figure{name: "peak memory", unit: "MiB"}
	timeToExit     = figure{name: "time to exit", unit: "s"}
	noise          = figure{name: "noise", unit: "%"}
)

func (f figure) format(value float64) string { return strings.TrimSpace(rounded(value) + " " + f.unit) }

// figures are the results of one run.
type figures map[figure]float64

func (f figures) String() string {
	var all []string
	for _, key := range slices.SortedFunc(maps.Keys(f), func(a, b figure) int { return strings.Compare(a.name, b.name) }) {
		all = append(all, key.name+" "+key.format(f[key]))
	}
	return strings.Join(all, "; ")
}

// rounded gives three significant digits, which is already more than repeats from run to run.
func rounded(value float64) string {
	value, _ = strconv.ParseFloat(fmt.Sprintf("%.3g", value), 64)
	digits := strconv.FormatFloat(value, 'f', -1, 64)
	if value < 1000 || math.IsInf(value, 0) || math.IsNaN(value) {
		return digits
	}
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
