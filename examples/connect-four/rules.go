package main

import (
	"embed"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
)

//go:embed board.js board.css lang
var board embed.FS

// A move is an int: the column to drop a disc into.
var connectFour = games.Define(games.Def[int, view]{
	ID:      "connect-four",
	Title:   "Connect Four",
	Icon:    "🔴",
	Summary: "Take turns to drop a disc into a column. Four in a line wins: across, down or slanting.",
	New:     func(games.Setup, *games.Rand) games.State[int, view] { return &match{} },
	Imagine: imagine,
	Pause:   400 * time.Millisecond,
	Board:   board,
})

const width, height, goal = 7, 6, 4

type cell struct {
	Column int `json:"column"`
	Row    int `json:"row"`
}

type view struct {
	// Columns has the seat of each disc, from the bottom up.
	Columns [width][]int `json:"columns"`
	// Line is the winning line, once there is one.
	Line []cell `json:"line"`
}

type match struct {
	columns [width][]int
	discs   int
	line    []cell
}

func (m *match) Turn() []int {
	if m.line != nil || m.discs == width*height {
		return nil
	}
	return []int{m.discs % 2}
}

func (m *match) Moves(int) (open []int) {
	for column, discs := range m.columns {
		if len(discs) < height {
			open = append(open, column)
		}
	}
	return open
}

func (m *match) Apply(seat, column int, _ *games.Rand) {
	landed := cell{column, len(m.columns[column])}
	m.columns[column] = append(m.columns[column], seat)
	m.discs++
	for _, way := range []cell{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		line := append(m.run(seat, landed, way.Column, way.Row), landed)
		line = append(line, m.run(seat, landed, -way.Column, -way.Row)...)
		if len(line) >= goal {
			m.line = line
		}
	}
}

// run lists the seat's discs that follow a cell in one direction, without a gap.
func (m *match) run(seat int, c cell, right, up int) (cells []cell) {
	for {
		c = cell{c.Column + right, c.Row + up}
		if !m.holds(seat, c) {
			return cells
		}
		cells = append(cells, c)
	}
}

func (m *match) holds(seat int, c cell) bool {
	return c.Column >= 0 && c.Column < width &&
		c.Row >= 0 && c.Row < len(m.columns[c.Column]) && m.columns[c.Column][c.Row] == seat
}

// View copies into empty slices, because JSON has null for a nil one.
func (m *match) View(games.Viewer) view {
	v := view{Line: append([]cell{}, m.line...)}
	for column, discs := range m.columns {
		v.Columns[column] = append([]int{}, discs...)
	}
	return v
}

// imagine makes a match from a view, which is all that the computer needs to search for its move.
func imagine(v view, _ int, _ *games.Rand) games.State[int, view] {
	m := &match{}
	for column, discs := range v.Columns {
		m.columns[column] = slices.Clone(discs)
		m.discs += len(discs)
	}
	return m
}

func (m *match) Results() []games.Result {
	switch {
	case m.line == nil:
		return []games.Result{games.Draw, games.Draw}
	case m.holds(0, m.line[0]):
		return []games.Result{games.Won, games.Lost}
	}
	return []games.Result{games.Lost, games.Won}
}
