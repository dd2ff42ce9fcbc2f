package reports

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// MatchEnded implements [features.Feature].
func (*Reports) MatchEnded(features.Match) error { return nil }

// Erase implements [features.Feature].
func (r *Reports) Erase(ctx context.Context, mark erasure.Mark) error {
	return documents.Each(r.store, namedIndex(mark.Player), func(ids []string) error {
		for _, id := range ids {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := r.unname(id, mark); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *Reports) unname(id string, mark erasure.Mark) error {
	return documents.Change(r.store, reportKey(id), func(old []byte) (store.Batch, error) {
		report, err := decode(old)
		if report.Evidence == nil { // the line stays, since the report may be on its way
			return store.Batch{}, err
		}
		report.Evidence.erase(mark)
		batch := store.Batch{Documents: []store.Document{{Data: protocol.Encode(report), Life: report.lifeLeft(r.store.Now())}}}
		if !slices.Contains(report.Evidence.named(), mark.Player) {
			batch.Remove = []store.Line{{Index: namedIndex(mark.Player), Text: id, Life: Life}}
		}
		return batch, err
	})
}
