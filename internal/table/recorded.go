package table

import (
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/internal/record"
)

// EndAsRecorded gives the whole table with its running match ended as a stored record says.
// It gives nothing if that is not the running match.
func (t *Table) EndAsRecorded(data []byte) (*Event, error) {
	ended := &record.Record{}
	if err := json.Unmarshal(data, ended); err != nil || ended.Ended == 0 || len(ended.Results) != len(t.Seats) {
		return nil, damaged("the record of its match cannot be read")
	}
	if t.Phase() != Playing || t.Match.Match != ended.Match {
		return nil, nil
	}
	next := *t
	ended.View = nil
	next.Match, next.Offers, next.Lapses, next.Seats = ended, nil, 0, slices.Clone(t.Seats)
	next.Paused, next.WaitFrom = false, 0
	for _, step := range ended.Moves[min(len(t.Match.Moves), len(ended.Moves)):] {
		if step.Move != nil {
			next.Seats[step.Seat].N++
		}
		if step.Banks != nil {
			next.Banks = step.Banks
		}
	}
	play, err := ended.Restore(t.game)
	if err != nil {
		return nil, damaged("the record of its match does not replay: %v", err)
	}
	next.wrapUp(play)
	return next.Whole(), nil
}
