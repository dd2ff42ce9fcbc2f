// Package features is the one list of all that keeps something of matches and players.
//
// A match's end, an erasure and a player's export reach every feature through the list, so a new feature cannot be left out of any.
// Each step is safe to repeat, on any node, and is repeated until all have succeeded.
package features

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// RepeatWithin is how long after its end a match that has a record may be told of again. A feature's mark must outlast it.
const RepeatWithin = 24 * time.Hour

// Match is a match that has ended.
type Match struct {
	*record.Record
	// Data is the record as it is stored.
	Data []byte
	// Room is the code of its room. Tag or Tournament is given if that was arranged.
	Room, Tag, Tournament string
	// Public is true of a match for its players' public histories, and Counted of one for the leaderboard too.
	Public, Counted bool
}

// Feature keeps something of matches and players.
type Feature interface {
	// MatchEnded does what follows a match.
	MatchEnded(Match) error
	// Erase takes a player's name out of all that they did up to the mark.
	Erase(context.Context, erasure.Mark) error
	// Export adds all that is kept of a player to their own file. It leaves out what they may not see, such as a report about them.
	Export(context.Context, *Export) error
}

// List has the features, those that others build on first. It must be whole before it is used.
type List struct {
	Log   zerolog.Logger
	all   []Feature
	store store.Store // nil without FinishEndings
}

// Add puts features at the end of the list.
func (l *List) Add(features ...Feature) { l.all = append(l.all, features...) }

// tell tells each feature in turn. Only an outage stops that, since no other failure would pass, and the room waits.
func (l *List) tell(m Match) error {
	for _, feature := range l.all {
		switch err := feature.MatchEnded(m); {
		case errors.Is(err, store.ErrUnavailable):
			return err
		case err != nil:
			l.Log.Error().Str("match", m.Match).Type("feature", feature).Err(err).Msg("cannot store what follows a match")
		}
	}
	return nil
}

// Erase goes through the list from its end, so that nothing writes the name again into a feature that is done.
func (l *List) Erase(ctx context.Context, mark erasure.Mark) (err error) {
	for _, feature := range slices.Backward(l.all) {
		err = errors.Join(err, feature.Erase(ctx, mark))
	}
	return err
}
