package games

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"time"
)

// Def describes a game whose moves are M and whose views are V. Only ID, Title
// and New are required.
type Def[M, V any] struct {
	// ID names the game in messages, records and URLs: lower-case letters, digits and hyphens.
	ID string
	// Title names the game on the page.
	Title string
	// Icon is an emoji for the lobby. Without it the lobby has to load the board, for its icon export.
	Icon string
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
	// Teams gives each seat's team, numbered from 0.
	Teams func(Setup) []int
	// Rotate moves each player on by one seat as a rematch starts.
	Rotate bool
	// Clocks lists the clocks of quick matches, the default first. Without it they have 60 s for each decision.
	Clocks []Clock
	// Rated gives players a rating from their quick matches, and pairs them by it.
	Rated bool
	// Offers lists what the players may agree on.
	Offers []Offer
	// NoChance says that the rules draw nothing from their [Rand], so the page shows no check of fairness.
	NoChance bool

	// New starts a match.
	New func(setup Setup, rng *Rand) State[M, V]
	// Banner gives the words shown while several seats are to move, from a spectator's view.
	Banner func(view V) string
	// TurnBanner gives the words for any turn, from a spectator's view, or nothing for the usual ones.
	TurnBanner func(view V, turn []int) string
	// Endings has, for an [Ender]'s word, the phrase that follows "Ada wins" or "It is a draw".
	// A word that it lacks is put after "by".
	Endings map[string]string

	// Computer chooses the computer's move from its seat's view and legal moves.
	// It must be as pure as a [State]. Without it the computer moves at random.
	Computer func(view V, seat int, moves []M, rng *Rand) M
	// Think takes the place of Computer, and may be slow, impure or another program. Its move
	// need only be legal. After an error, a panic or the context's end, Computer moves once instead.
	Think func(ctx context.Context, turn Turn[M, V]) (M, error)
	// Levels is how many strengths Think has.
	Levels int
	// Pause is the least time that the computer takes for a move, so that a person can follow. It is at most 5 s.
	Pause time.Duration
	// StandIn has the computer play for a person who runs out of time or leaves.
	StandIn bool
	// PeopleOnly keeps the computer out of every seat.
	PeopleOnly bool

	// Export, if given, makes a file of a finished match.
	Export *Export[V]
	// Board holds board.js, which draws the game in the browser, and may hold
	// board.css and other files. Without it the page shows the view and a button for each move.
	Board fs.FS
}

// Offer is something that happens once every person in a match agrees.
type Offer string

// The kinds of offer. A takeback shows what the dice will do, and does not make anyone forget a secret.
const (
	OfferDraw Offer = "draw"
	OfferUndo Offer = "undo"
)

// Game is a [Def] with its types erased, ready to be served.
type Game struct {
	info    Info
	earlier []*Game
	start   func(Setup, *Rand) rules
	seats   func(Options) []int
	teams   func(Setup) []int
}

// Info is what a page needs to offer a game. See [Def] for the fields.
// Variants has every combination of options, up to 256. Past that, only the options that change the seats vary in it.
type Info struct {
	ID         string    `json:"id"`
	Title      string    `json:"title"`
	Icon       string    `json:"icon,omitempty"`
	Summary    string    `json:"summary"`
	Version    int       `json:"version"`
	Options    []Option  `json:"options"`
	Variants   []Variant `json:"variants"`
	SoloLabel  string    `json:"solo_label"`
	Clocks     []Clock   `json:"clocks"`
	Offers     []Offer   `json:"offers,omitempty"`
	Levels     int       `json:"levels,omitempty"`
	Rotate     bool      `json:"rotate,omitempty"`
	Rated      bool      `json:"rated,omitempty"`
	StandIn    bool      `json:"stand_in,omitempty"`
	PeopleOnly bool      `json:"people_only,omitempty"`
	NoChance   bool      `json:"no_chance,omitempty"`
	// Endings has phrases for the words of an [Ender].
	Endings map[string]string `json:"endings,omitempty"`
	// Export is the extension of the file that a match can be exported as.
	Export string        `json:"export,omitempty"`
	Pause  time.Duration `json:"-"`
	// Thinks is true of a game with Think.
	Thinks bool  `json:"-"`
	Board  fs.FS `json:"-"`
	// Versions lists Version, and those of the games in Earlier.
	Versions []int `json:"-"`
}

// Define turns a description into a game. It panics if the description is
// faulty, so that the mistake shows as soon as the program starts.
func Define[M, V any](def Def[M, V]) *Game {
	g := &Game{
		info: Info{
			ID:         def.ID,
			Title:      def.Title,
			Icon:       def.Icon,
			Summary:    def.Summary,
			Version:    cmp.Or(def.Version, 1),
			Options:    append([]Option{}, def.Options...),
			SoloLabel:  cmp.Or(def.SoloLabel, "Play the computer"),
			Clocks:     slices.Clone(def.Clocks),
			Offers:     slices.Clone(def.Offers),
			Levels:     def.Levels,
			Rotate:     def.Rotate,
			Endings:    def.Endings,
			Rated:      def.Rated,
			StandIn:    def.StandIn,
			PeopleOnly: def.PeopleOnly,
			NoChance:   def.NoChance,
			Pause:      def.Pause,
			Thinks:     def.Think != nil,
			Board:      def.Board,
		},
		earlier: def.Earlier,
		start:   func(setup Setup, rng *Rand) rules { return &typed[M, V]{def.New(setup, rng), &def} },
		seats:   def.Seats,
		teams:   def.Teams,
	}
	if len(def.Clocks) == 0 {
		g.info.Clocks = []Clock{{Seconds: 60}}
	}
	if def.Export != nil {
		g.info.Export = def.Export.Extension
	}
	g.info.Versions = []int{g.info.Version}
	for _, old := range def.Earlier {
		g.info.Versions = append(g.info.Versions, old.info.Versions...)
	}
	if def.Seats == nil {
		g.seats = func(Options) []int { return []int{2} }
	}
	g.info.Variants = listVariants(def.Options, g.seats)
	if err := cmp.Or(def.check(), g.check()); err != nil {
		panic(fmt.Sprintf("games: cannot define %q: %v", def.ID, err))
	}
	return g
}

// Info describes the game. The caller must not change what it refers to.
func (g *Game) Info() Info { return g.info }

// Teams gives each seat's team, or nil in a game with none.
func (g *Game) Teams(setup Setup) []int {
	if g.teams == nil {
		return nil
	}
	return g.teams(setup)
}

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
