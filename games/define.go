package games

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/gamebase"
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
	// Check says what is wrong with options that are each valid in themselves. Its error is shown to whoever chose them.
	Check func(Options) error
	// SoloLabel is on the button that starts a match with the default number of
	// seats and no other person. The default is "Play the computer".
	SoloLabel string
	// Teams gives each seat's team, numbered from 0.
	Teams func(Setup) []int
	// UnevenTeams lets the players choose the team of each seat beyond the fewest seats
	// that the game allows. New finds the teams in its [Setup].
	UnevenTeams bool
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
	// Sealed keeps the seed and the moves out of public records, for a game whose secrets outlast a match, as a folded hand does.
	Sealed bool
	// Continuous has a room start each match after its first by itself, with whoever is seated and online. New finds the other seats in its [Setup].
	Continuous bool
	// Casino marks a game that casinos offer, so that an owner can leave out all such games at once, as for a class.
	Casino bool

	// New starts a match.
	New func(setup Setup, rng *Rand) State[M, V]
	// Banner gives the words shown while several seats are to move, or none, from a spectator's view.
	Banner func(view V) string
	// TurnBanner gives the words for any turn, from a spectator's view, or nothing for the usual ones.
	TurnBanner func(view V, turn []int) string
	// Endings has, for an [Ender]'s word, the phrase that follows "Ada wins" or "It is a draw".
	// A word that it lacks is put after "by".
	Endings map[string]string

	// Computer chooses the computer's move from its seat's view and legal moves.
	// It must be as pure as a [State]. Without it the computer moves at random.
	Computer func(view V, seat int, moves []M, rng *Rand) M
	// Think replaces Computer, and may be slow, impure or another program. Its move
	// need only be legal. After an error, a panic or the context's end, Computer moves once instead.
	Think func(ctx context.Context, turn Turn[M, V]) (M, error)
	// Imagine gives a state that fits what a seat sees, with whatever it cannot see drawn at random. That is all that
	// a game needs for a computer that searches: without Think, [Search] thinks, at three Levels.
	// It is only called for a seat that is to move. No move in its state may change the view, which is used again.
	Imagine func(view V, seat int, rng *Rand) State[M, V]
	// Levels is how many strengths Think has. A game that leaves the thinking to Imagine always has three.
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

// Game is a checked [Def], ready to be served. Only [Define] makes one.
type Game gamebase.Game

// Define turns a description into a game. It panics if the description is
// faulty, so that the mistake shows as soon as the program starts.
func Define[M, V any](def Def[M, V]) *Game {
	def.fillDefaults()
	d := &definition[M, V]{def, listCombinations(def.Options, def.Seats)}
	if err := d.check(); err != nil {
		panic(fmt.Sprintf("games: cannot define %q: %v", def.ID, err))
	}
	return (*Game)(gamebase.NewGame(d))
}

// fillDefaults also copies the lists, so that the caller's later changes to them do not reach the game.
func (def *Def[M, V]) fillDefaults() {
	def.Version = cmp.Or(def.Version, 1)
	def.SoloLabel = cmp.Or(def.SoloLabel, "Play the computer")
	def.Options = append([]Option{}, def.Options...)
	def.Offers = slices.Clone(def.Offers)
	def.Earlier = slices.Clone(def.Earlier)
	def.Clocks = slices.Clone(def.Clocks)
	if len(def.Clocks) == 0 {
		def.Clocks = []Clock{{Seconds: 60}}
	}
	if def.Think == nil && def.Imagine != nil {
		def.Think, def.Levels = thinkBySearch(def.Imagine), len(playoutsAt)
	}
	if def.Seats == nil {
		def.Seats = func(Options) []int { return []int{2} }
	}
}
