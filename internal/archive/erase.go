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
		var erasing errgroup.Group
		erasing.SetLimit(recordsAtOnce)
		var others, history []store.Line
		for _, line := range lines {
			if e := parseLine(line); record.Began(e.match()) <= mark.At {
				erasing.Go(func() error { return a.unname(e.match(), mark.Player) })
				others = append(others, e.lines(mark.Player)[1:]...)
				history = append(history, store.Line{Index: historyIndex(mark.Player), Text: line})
			}
		}
		if err := erasing.Wait(); err != nil || len(history) == 0 {
			return err
		}
		if err := a.store.Write(store.Batch{Remove: others, Lazy: true}); err != nil {
			return err
		}
		// These go last, since they are how a try after a crash finds the rest.
		return a.store.Write(store.Batch{Remove: history})
	})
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
