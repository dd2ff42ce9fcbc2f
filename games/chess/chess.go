// Package chess is chess for Parlor. Its laws are in internal/rules, and its computer in internal/engine.
package chess

import (
	"context"
	"embed"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess/internal/engine"
	"github.com/parlor/parlor/games/chess/internal/rules"
)

//go:embed *.js board.css lang
var board embed.FS

// Game is Chess. Seat 0 is White.
var Game = define(2, (*rules.Position).CanMate, version1)

// version1 draws a timeout against one bishop or knight, even where that piece could mate.
var version1 = define(1, (*rules.Position).OverOneMinor)

// timeRule reports whether a side wins when the other runs out of time. The versions differ in nothing else.
type timeRule func(*rules.Position, rules.Side) bool

func define(version int, winsOnTime timeRule, earlier ...*games.Game) *games.Game {
	return games.Define(games.Def[string, view]{
		ID:      "chess",
		Version: version,
		Earlier: earlier,
		Title:   "Chess",
		Icon:    "♟️",
		Summary: "Checkmate the other king before your clock runs out. White moves first, and a rematch changes the colours.",
		Rotate:  true,
		Rated:   true,
		Clocks: []games.Clock{
			{Bank: 300, Increment: 3}, {Bank: 180, Increment: 2}, {Bank: 60}, {Bank: 600}, {Bank: 900, Increment: 10},
		},
		Endings: map[string]string{
			string(rules.Checkmate):  "by checkmate",
			string(rules.Stalemate):  "by stalemate",
			string(rules.Repetition): "by repetition",
			string(rules.Material):   "by insufficient material",
			string(rules.FiftyMoves): "by the fifty-move rule",
		},
		Offers:     []games.Offer{games.OfferDraw, games.OfferUndo},
		NoChance:   true,
		New:        func(games.Setup, *games.Rand) games.State[string, view] { return start(winsOnTime) },
		TurnBanner: banner,
		Think:      think,
		Levels:     engine.Levels,
		Pause:      400 * time.Millisecond,
		Export:     &games.Export[view]{Extension: "pgn", MediaType: "application/x-chess-pgn", Write: writePGN},
		Board:      board,
	})
}

type view struct {
	FEN string `json:"fen"`
	// SAN and Moves both have the moves so far: for people to read, and as they were sent.
	SAN   []string `json:"san"`
	Moves []string `json:"moves"`
}

type match struct {
	game       rules.Game
	ending     rules.Ending
	san, moves []string
	winsOnTime timeRule
}

func start(winsOnTime timeRule) *match {
	return &match{game: rules.Game{Position: rules.Start}, san: []string{}, moves: []string{}, winsOnTime: winsOnTime}
}

func (m *match) Turn() []int {
	if m.ending != "" {
		return nil
	}
	return []int{int(m.game.Side)}
}

func (m *match) Moves(int) []string {
	legal := m.game.Moves(make([]rules.Move, 0, rules.MostMoves))
	texts := make([]string, len(legal))
	for i, move := range legal {
		texts[i] = move.String()
	}
	return texts
}

// Legal spares a load the listing of every move at every ply. Moves lists them all nonetheless.
func (m *match) Legal(_ int, text string) bool {
	move, ok := rules.ParseMove(text)
	return ok && m.game.Legal(move)
}

func (m *match) Why(_ int, text string) string {
	move, ok := rules.ParseMove(text)
	if !ok {
		return "a move is two squares in lower case, such as e2e4, and for a promotion also q, r, b or n, such as e7e8q"
	}
	return m.game.Why(move)
}

func (m *match) Apply(_ int, text string, _ *games.Rand) {
	move, _ := rules.ParseMove(text)
	m.san, m.moves = append(m.san, m.game.SAN(move)), append(m.moves, text)
	m.game.Play(move)
	m.ending = m.game.Ending()
}

// Clone shares the lists, which only grow. The copy's have no room to spare, so its first move copies them.
func (m *match) Clone() games.State[string, view] {
	game := m.game
	game.Past = slices.Clip(game.Past)
	return &match{game: game, ending: m.ending, san: slices.Clip(m.san), moves: slices.Clip(m.moves), winsOnTime: m.winsOnTime}
}

func (m *match) View(games.Viewer) view {
	return view{FEN: m.game.FEN(), SAN: slices.Clip(m.san), Moves: slices.Clip(m.moves)}
}

func (m *match) Results() []games.Result {
	if m.ending != rules.Checkmate {
		return []games.Result{games.Draw, games.Draw}
	}
	results := []games.Result{games.Won, games.Won}
	results[m.game.Side] = games.Lost
	return results
}

func (m *match) Ending() string { return string(m.ending) }

func (m *match) DrawnOnTime(seat int) bool {
	return !m.winsOnTime(&m.game.Position, rules.Side(seat).Other())
}

func banner(v view, turn []int) string {
	if len(v.SAN) > 0 && strings.HasSuffix(v.SAN[len(v.SAN)-1], "+") {
		return []string{"Check! White to move", "Check! Black to move"}[turn[0]]
	}
	return []string{"White to move", "Black to move"}[turn[0]]
}

// think plays the game again from its start, because a FEN does not tell which positions have come before.
func think(ctx context.Context, turn games.Turn[string, view]) (string, error) {
	game := rules.Game{Position: rules.Start, Past: make([]uint64, 0, len(turn.View.Moves))}
	for _, text := range turn.View.Moves {
		move, _ := rules.ParseMove(text)
		game.Play(move)
	}
	return engine.Choose(ctx, game, turn.Level, turn.Budget).String(), ctx.Err()
}
