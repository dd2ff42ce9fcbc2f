package migrate

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/store"
)

// In format 1 the mark of an erasure was the time in the player's profile, and held for all of that second.

// dateErasures moves that time to the end of its second, and stores the marks that rooms may still need.
// It also lists each profile that has a name for searches.
func (m *migration) dateErasures() error {
	return m.old.documents(players.ProfileKind, func(keys []string) error {
		stored, err := m.store.Get(keys...)
		if err != nil {
			return err
		}
		batch := store.Batch{Lazy: true}
		for i, profile := range stored {
			if gjson.GetBytes(profile, "data.name").Str != "" {
				batch.Add = append(batch.Add, players.Listing(keys[i])...)
			}
			erased := gjson.GetBytes(profile, "data.erased")
			if erased.Int() == 0 {
				continue
			}
			at := erased.Int()/1000*1000 + 999
			dated := slices.Concat(profile[:erased.Index], []byte(store.Stamp(at)), profile[erased.Index+len(erased.Raw):])
			batch.Documents = append(batch.Documents, store.Document{Key: keys[i], Data: dated, Overwrite: true})
			if life := erasure.MarkLife - m.age(at); life > 0 {
				key := erasure.MarkKind + strings.TrimPrefix(keys[i], players.ProfileKind)
				batch.Documents = append(batch.Documents, store.Document{Key: key, Data: []byte(store.Stamp(at)), Overwrite: true, Life: life})
			}
		}
		if err := m.store.Write(batch); err != nil {
			return err
		}
		return m.advance(len(keys))
	})
}

// erasuresOf gives the erasures of those of these players who have had one, and has each carried out again once the
// node serves. The earlier release left names in rooms and in webhooks, and could lose an erasure that was under way.
func (m *migration) erasuresOf(named []string) ([]erasure.Mark, error) {
	marks, err := players.Erasures(m.store, slices.Compact(slices.Sorted(slices.Values(named))))
	if err != nil {
		return nil, err
	}
	for _, mark := range marks {
		if err := m.store.Schedule(store.Job{Kind: erasure.JobKind, Key: mark.String(), At: mark.At}); err != nil {
			return nil, err
		}
	}
	return marks, nil
}

func (m *migration) age(at int64) time.Duration {
	return time.Duration(m.store.Now()-at) * time.Millisecond
}
