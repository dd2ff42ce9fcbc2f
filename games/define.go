package games

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
)

// Def describes a game whose moves are M and whose views are V. Only ID, Title
// and New are required.
type Def[M comparable, V any] struct {
	// ID names the game in messages, records and URLs: lower-case letters, digits and hyphens.
	ID string
	// Title names the game on the page.
	Title string
	// Summary tells the rules in about two lines.
	Summary string
	// Version is the version of the rules, 1 by default. Raise it with any
	// change to how a record replays, the computer's play included.
	Version int
	// Earlier holds the game under each of its earlier versions, so that their
	// records and running matches still replay.
	Earlier []*Game

	// Options lists what players may choose.
	Options []Option
	// Seats lists the numbers of seats that these options allow, the default
	// first. Without it a game has two seats.
	Seats func(Options) []int
	// SoloLabel is on the button that starts a match with the default number of
	// seats and no other person. The default is "Play the computer".
	SoloLabel string

	// New starts a match.
	New func(setup Setup, rng *Rand) State[M, V]
	// Banner gives the words shown while several seats are to move, from a spectator's view.
	Banner func(view V) string
	// Computer chooses the computer's move from its seat's view and legal moves.
	// It must be as pure as a [State]. Without it the computer moves at random.
	Computer func(view V, seat int, moves []M, rng *Rand) M

	// Board holds board.js, which draws the game in the browser, and may hold
	// board.css and other files. Without it the page shows the view and a button for each move.
	Board fs.FS
}

// Game is a [Def] with its types erased, ready to be served.
type Game struct {
	info    Info
	earlier []*Game
	start   func(Setup, *Rand) rules
}

// Info is what a page needs to offer a game. See [Def] for the fields.
type Info struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Summary   string    `json:"summary"`
	Version   int       `json:"version"`
	Options   []Option  `json:"options"`
	Variants  []Variant `json:"variants"`
	SoloLabel string    `json:"solo_label"`
	Board     fs.FS     `json:"-"`
	// Versions lists Version, and those of the games in Earlier.
	Versions []int `json:"-"`
}

// Define turns a description into a game. It panics if the description is
// faulty, so that the mistake shows as soon as the program starts.
func Define[M comparable, V any](def Def[M, V]) *Game {
	g := &Game{
		info: Info{
			ID:        def.ID,
			Title:     def.Title,
			Summary:   def.Summary,
			Version:   cmp.Or(def.Version, 1),
			Options:   append([]Option{}, def.Options...),
			SoloLabel: cmp.Or(def.SoloLabel, "Play the computer"),
			Board:     def.Board,
		},
		earlier: def.Earlier,
		start:   func(setup Setup, rng *Rand) rules { return newTyped(&def, def.New(setup, rng)) },
	}
	g.info.Versions = []int{g.info.Version}
	for _, old := range def.Earlier {
		g.info.Versions = append(g.info.Versions, old.info.Versions...)
	}
	for _, options := range combine(def.Options) {
		seats := []int{2}
		if def.Seats != nil {
			seats = def.Seats(options)
		}
		g.info.Variants = append(g.info.Variants, Variant{options, seats})
	}
	err := g.check()
	if def.New == nil {
		err = errors.New("it needs New")
	}
	if err != nil {
		panic(fmt.Sprintf("games: cannot define %q: %v", def.ID, err))
	}
	return g
}

var validID = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

func (g *Game) check() error {
	if !validID.MatchString(g.info.ID) || g.info.Title == "" {
		return errors.New("it needs a Title, and an ID of lower-case letters, digits and hyphens")
	}
	for _, option := range g.info.Options {
		if len(option.Choices) == 0 || slices.ContainsFunc(option.Choices, Choice.faulty) {
			return fmt.Errorf("the option %s needs choices that are strings, ints or bools", option.Name)
		}
	}
	for _, variant := range g.info.Variants {
		if len(variant.Seats) == 0 || slices.Min(variant.Seats) < 1 {
			return fmt.Errorf("with the options %v it needs at least one seat", variant.Options)
		}
	}
	for _, old := range g.earlier {
		if old.info.ID != g.info.ID || old.info.Version >= g.info.Version {
			return errors.New("each game in Earlier needs the same ID and a lower Version")
		}
	}
	return nil
}

func (c Choice) faulty() bool {
	switch c.Value.(type) {
	case string, int, bool:
		return false
	}
	return true
}

// Info describes the game. The caller must not change what it refers to.
func (g *Game) Info() Info { return g.info }

// AtVersion gives the game under a version of its rules, or nil if it has no such version.
func (g *Game) AtVersion(version int) *Game {
	if version == g.info.Version {
		return g
	}
	for _, old := range g.earlier {
		if found := old.AtVersion(version); found != nil {
			return found
		}
	}
	return nil
}
