package record

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// File is a match in its game's own form.
type File struct {
	Name, MediaType string
	Data            []byte
}

// Export gives a record's match as the file that its game makes.
func Export(data []byte, catalog []*games.Game) (file File, err error) {
	defer engine.Recover(&err)
	r, game, err := readRecord(data, catalog)
	if err != nil {
		return file, err
	}
	extension := game.AtVersion(r.Rules).Info().Export
	if extension == "" {
		return file, errors.New("its game has no form of its own; the record is all there is")
	}
	match, err := r.Restore(game)
	if err != nil {
		return file, err
	}
	file.Name = r.Game + "-" + r.Match + "." + extension
	file.Data, file.MediaType = match.Export(r.story())
	return file, nil
}

func (r *Record) story() games.Story {
	story := games.Story{
		Match: r.Match, Ended: time.UnixMilli(r.Ended).UTC(), Clock: games.Clock{Bank: r.Bank, Increment: r.Increment, Days: r.Days},
		Results: r.Results, Reason: r.Reason, Ending: r.Ending,
	}
	for _, player := range r.Seats {
		story.Names = append(story.Names, player.Name)
	}
	for _, s := range r.standingSteps() {
		if s.Move != nil && s.Banks != nil {
			story.Left = append(story.Left, time.Duration(s.Banks[s.Seat])*time.Millisecond)
		}
	}
	return story
}

// Views calls each with what a spectator saw at the start of a record's match, and after every step. It stops at each's first error.
func Views(data []byte, catalog []*games.Game, each func(view json.RawMessage) error) (err error) {
	defer engine.Recover(&err)
	r, game, err := readRecord(data, catalog)
	if err != nil {
		return err
	}
	_, err = r.replay(game, ApplyMove, func(match *engine.Match) error { return each(engine.Must(match.View(games.Spectator))) })
	return err
}
