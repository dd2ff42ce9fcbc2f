package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// File is a match in its game's own form.
type File struct {
	Name, MediaType string
	Data            []byte
}

// Extras is what a server knows of a match beyond its record. The fields are those of [games.Story].
type Extras struct {
	Link    string
	Ratings []games.RatingChange
}

// Export gives a record's match as the file that its game makes.
func Export(data []byte, catalog []*games.Game, extras Extras) (file File, err error) {
	defer engine.Recover(&err)
	r, game, err := readRecord(data, catalog)
	if err != nil {
		return file, err
	}
	if r.Sealed { // a game's file may have every move
		return file, ErrSealed
	}
	extension := game.AtVersion(r.Rules).Info().Export
	if extension == "" {
		return file, errors.New("its game has no form of its own; the record is all there is")
	}
	match, err := r.Restore(game)
	if err == nil {
		err = r.checkLastView(match)
	}
	if err != nil {
		return file, r.withLikelyCause(err)
	}
	file.Name = r.Game + "-" + r.Match + "." + extension
	story := r.story(extras)
	story.Options = engine.Must(game.AtVersion(r.Rules).Variant(r.Options)).Options // as New got them, where the record has every number as a float
	file.Data, file.MediaType = match.Export(story)
	return file, nil
}

func (r *Record) story(extras Extras) games.Story {
	story := games.Story{
		Match: r.Match, Link: extras.Link, Ended: time.UnixMilli(r.Ended).UTC(),
		Tournament: r.Event, Round: r.Round, Level: r.Level, Rated: r.Rated, Ratings: slices.Clone(extras.Ratings),
		Clock:   games.Clock{Seconds: r.Clock, Bank: r.Bank, Increment: r.Increment, Days: r.Days},
		Results: r.Results, Reason: r.Reason, Out: make([]string, len(r.Seats)), Ending: r.Ending,
		Teams: r.Teams, Points: r.Points, Ranks: r.Ranks,
	}
	if began := Began(r.Match); began > 1 {
		story.Began = time.UnixMilli(began).UTC()
	}
	for seat, player := range r.Seats {
		story.Names = append(story.Names, player.Name)
		if player.Bot {
			story.Bots = append(story.Bots, seat)
		}
		if player.Deleted && seat < len(story.Ratings) {
			story.Ratings[seat] = games.RatingChange{}
		}
	}
	for _, s := range r.standingSteps() {
		story.Out[s.Seat] = cmp.Or(story.Out[s.Seat], s.Forfeit)
		if s.Move == nil {
			continue
		}
		story.Moves = append(story.Moves, games.StoryMove{Seat: s.Seat, Move: s.Move, Auto: s.Auto})
		if s.Banks != nil {
			story.Left = append(story.Left, time.Duration(s.Banks[s.Seat])*time.Millisecond)
		}
	}
	return story
}

// Views calls each with what a spectator saw at the start of a record's match, and after every step. It stops at each's first error.
// Its errors may be shown to anyone.
func Views(data []byte, catalog []*games.Game, each func(view json.RawMessage) error) error {
	r, game, err := readRecord(data, catalog)
	if err != nil {
		return err
	}
	var stopped error
	err = func() (err error) {
		defer engine.Recover(&err)
		last, err := r.replay(game, ApplyMove, func(match *engine.Match) error {
			stopped = each(engine.Must(match.View(games.Spectator)))
			return stopped
		})
		if err != nil {
			return err
		}
		return r.checkLastView(last)
	}()
	switch {
	case err == nil, stopped != nil:
		return err
	case r.Sealed:
		return errUntold
	}
	return r.withLikelyCause(err)
}
