package record

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// Describe notes in a new record what its readers must know even when the game is gone or has changed: whether it is sealed,
// and which options are secret or of lines. The record must have its rules, options and seats, and all that is carried.
func (r *Record) Describe(game *engine.Game) {
	info := game.AtVersion(r.Rules).Info()
	r.LinesOptions, r.SecretOptions = linesOptions(info), nil
	for _, option := range info.Options {
		// Empty lines mean the game's own, which are no host's secret.
		if option.Secret && r.Options[option.Name] != "" {
			r.SecretOptions = append(r.SecretOptions, option.Name)
		}
	}
	r.Sealed = info.Sealed || r.SecretOptions != nil
	r.Format = max(r.Format, r.formatOfSetup())
}

func linesOptions(game engine.Info) (names []string) {
	for _, option := range game.Options {
		if option.Kind == games.Lines {
			names = append(names, option.Name)
		}
	}
	return names
}

// formatOfSetup is the lowest format that can hold all but the record's steps.
func (r *Record) formatOfSetup() int {
	if r.Sealed || r.LinesOptions != nil || r.Sitting != "" || r.Carried != nil || slices.ContainsFunc(r.Seats, func(p Player) bool { return p.Empty }) {
		return 3
	}
	return 1
}

// SetCarried gives a new record what the match before left, if that is anything.
func (r *Record) SetCarried(carried games.Carried) {
	if carried.Table != nil || carried.Seats != nil {
		r.Carried = &carried
	}
}
