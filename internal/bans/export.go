package bans

import (
	"context"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
)

// MatchEnded implements [features.Feature].
func (*List) MatchEnded(features.Match) error { return nil }

// Erase implements [features.Feature]. A ban outlasts an erasure.
func (*List) Erase(context.Context, erasure.Mark) error { return nil }

// Export implements [features.Feature]. It adds the ban of the player's id, if one holds.
func (l *List) Export(_ context.Context, to *features.Export) error {
	until, banned := l.Until(to.Player)
	if !banned {
		return nil
	}
	return to.Field("ban", struct {
		Until int64 `json:"until,omitempty"`
	}{until})
}
