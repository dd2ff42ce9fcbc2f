package engine

import (
	"io/fs"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/gamebase"
)

// Game is a [games.Game] that can be looked into and started.
type Game struct {
	definition definition
	def        games.Def[any, any]
	info       Info
	accepted   acceptedTexts
}

// Info is what a page needs to offer a game. See [games.Def] for the fields.
// Variants has every combination of options, up to 256. Past that, only the options that change the seats vary in it.
type Info struct {
	ID         string         `json:"id"`
	Title      string         `json:"title"`
	Icon       string         `json:"icon,omitempty"`
	Summary    string         `json:"summary"`
	Version    int            `json:"version"`
	Options    []games.Option `json:"options"`
	Variants   []Variant      `json:"variants"`
	SoloLabel  string         `json:"solo_label"`
	Clocks     []games.Clock  `json:"clocks"`
	Offers     []games.Offer  `json:"offers,omitempty"`
	Levels     int            `json:"levels,omitempty"`
	Rotate     bool           `json:"rotate,omitempty"`
	Rated      bool           `json:"rated,omitempty"`
	StandIn    bool           `json:"stand_in,omitempty"`
	PeopleOnly bool           `json:"people_only,omitempty"`
	NoChance   bool           `json:"no_chance,omitempty"`
	Sealed     bool           `json:"sealed,omitempty"`
	Continuous bool           `json:"continuous,omitempty"`
	// UnevenTeams is true if the players may choose the teams of the seats beyond the fewest.
	UnevenTeams bool `json:"uneven_teams,omitempty"`
	// Endings has phrases for the words of an [games.Ender].
	Endings map[string]string `json:"endings,omitempty"`
	// Export is the extension of the file that a match can be exported as.
	Export string        `json:"export,omitempty"`
	Pause  time.Duration `json:"-"`
	Casino bool          `json:"-"`
	// Thinks is true of a game with Think.
	Thinks bool  `json:"-"`
	Board  fs.FS `json:"-"`
	// Versions lists Version, and those of the games in Earlier.
	Versions []int `json:"-"`
}

// Of opens a game. It gives the same value for the same game each time.
func Of(game *games.Game) *Game {
	return (*gamebase.Game)(game).Prepared(prepare).(*Game)
}

func prepare(defined any) any {
	d := defined.(definition)
	def := d.Untyped()
	info := Info{
		ID:          def.ID,
		Title:       def.Title,
		Icon:        def.Icon,
		Summary:     def.Summary,
		Version:     def.Version,
		Options:     slices.Clone(def.Options),
		SoloLabel:   def.SoloLabel,
		Clocks:      def.Clocks,
		Offers:      def.Offers,
		Levels:      def.Levels,
		Rotate:      def.Rotate,
		Endings:     def.Endings,
		Rated:       def.Rated,
		StandIn:     def.StandIn,
		PeopleOnly:  def.PeopleOnly,
		NoChance:    def.NoChance,
		Sealed:      def.Sealed,
		Continuous:  def.Continuous,
		Casino:      def.Casino,
		UnevenTeams: def.UnevenTeams,
		Pause:       def.Pause,
		Thinks:      d.Thinks(),
		Board:       def.Board,
		Versions:    []int{def.Version},
	}
	for i, option := range info.Options {
		info.Options[i].Choices = append([]games.Choice{}, option.Choices...) // a list in JSON, for a typed option too
	}
	if def.Export != nil {
		info.Export = def.Export.Extension
	}
	for _, earlier := range def.Earlier {
		info.Versions = append(info.Versions, Of(earlier).info.Versions...)
	}
	for _, options := range d.Combinations() {
		info.Variants = append(info.Variants, describeVariant(def, options))
	}
	return &Game{definition: d, def: def, info: info}
}

// Find gives the game with this id, or nil.
func Find(catalog []*games.Game, id string) *Game {
	for _, listed := range catalog {
		if game := Of(listed); game.info.ID == id {
			return game
		}
	}
	return nil
}

// Info describes the game. The caller must not change what it refers to.
func (g *Game) Info() Info { return g.info }

// Teams gives each seat's team, or nil in a game with none. The setup's own teams stand if the game allows them.
func (g *Game) Teams(setup games.Setup) []int {
	if g.def.Teams == nil {
		return nil
	}
	usual := g.def.Teams(games.Setup{Options: setup.Options, Seats: setup.Seats})
	if !g.def.UnevenTeams || len(setup.Teams) != len(usual) {
		return usual
	}
	fixed := min(slices.Min(g.def.Seats(setup.Options)), len(usual))
	unknown := func(team int) bool { return !slices.Contains(usual, team) }
	if !slices.Equal(setup.Teams[:fixed], usual[:fixed]) || slices.ContainsFunc(setup.Teams, unknown) {
		return usual
	}
	return slices.Clone(setup.Teams)
}

// AtVersion gives the game under a version of its rules, or nil if it has no such version.
func (g *Game) AtVersion(version int) *Game {
	if version == g.info.Version {
		return g
	}
	for _, earlier := range g.def.Earlier {
		if found := Of(earlier).AtVersion(version); found != nil {
			return found
		}
	}
	return nil
}
