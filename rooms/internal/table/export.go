package table

import (
	"errors"
	"time"

	"github.com/parlor/parlor/games"
)

// File is a match in its game's own form.
type File struct {
	Name, MediaType string
	Data            []byte
}

// Export gives a record's match as the file that its game makes.
func Export(data []byte, catalog []*games.Game) (file File, err error) {
	defer Recover(&err)
	r, game, err := readRecord(data, catalog)
	if err != nil {
		return file, err
	}
	extension := game.AtVersion(r.Rules).Info().Export
	if extension == "" {
		return file, errors.New("its game has no form of its own; the record is all there is")
	}
	play, err := r.restore(game)
	if err != nil {
		return file, err
	}
	file.Name = r.Game + "-" + r.Match + "." + extension
	file.Data, file.MediaType = play.Export(r.story())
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
