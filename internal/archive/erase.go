package archive

import (
	"bytes"
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

const recordsAtOnce = 16

// Erase implements [features.Feature].
func (a *Archive) Erase(ctx context.Context, mark erasure.Mark) error {
	return documents.Each(a.store, historyIndex(mark.Player), func(lines []string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		var entries []entry
		for _, line := range lines {
			if e := parseLine(line); record.Began(e.match()) <= mark.At {
				entries = append(entries, e)
			}
		}
		return a.forget(mark.Player, entries...)
	})
}

// forget takes a player out of these matches' records, and the matches out of the player's indexes.
func (a *Archive) forget(player string, entries ...entry) error {
	var erasing errgroup.Group
	erasing.SetLimit(recordsAtOnce)
	var others, history []store.Line
	for _, e := range entries {
		erasing.Go(func() error { return a.unname(e.match(), player) })
		lines := e.lines(player)
		history, others = append(history, lines[0]), append(others, lines[1:]...)
	}
	if err := erasing.Wait(); err != nil || len(history) == 0 {
		return err
	}
	if err := a.store.Write(store.Batch{Remove: others, Lazy: true}); err != nil {
		return err
	}
	// These go last, since they are how a try after a crash finds the rest.
	return a.store.Write(store.Batch{Remove: history})
}

// dropErased follows the writing of a record's lines anew. An erasure may have removed them since the record was read.
func (a *Archive) dropErased(h record.Header, public bool) error {
	marks, err := a.marks.Of(h.People())
	for _, mark := range marks {
		if err == nil && h.Began() <= mark.At {
			err = a.forget(mark.Player, entryOf(h, public))
		}
	}
	return err
}

func (a *Archive) unname(match, player string) error {
	return documents.Change(a.store, RecordKind+match, func(old []byte) (store.Batch, error) {
		data := record.Unname(old, player)
		if bytes.Equal(data, old) {
			return store.Batch{}, nil
		}
		return store.Batch{Documents: []store.Document{{Data: data}}, Lazy: true}, nil
	})
}
