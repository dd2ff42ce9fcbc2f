// Package refusals turns an error into what a client is told, and into what the operator is told.
//
// Every refusal is counted by its code. The first refusal by each limit is logged, with the remedy.
package refusals

import (
	"errors"
	"net/netip"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/protocol"
)

// Reporter is safe for concurrent use.
type Reporter struct {
	count func(protocol.Code)
	once  logs.Once
}

// New gives a reporter that calls count for each refusal.
func New(log zerolog.Logger, count func(protocol.Code)) *Reporter {
	return &Reporter{count: count, once: logs.Once{Log: log}}
}

// Report takes note of the error with which a message or an HTTP request failed, and gives the refusal for its client.
func (r *Reporter) Report(err error, from netip.Prefix) *protocol.Error {
	refusal := protocol.Refusal(err)
	r.count(refusal.Code)
	r.WarnOfLimit(refusal, from)
	return refusal
}

// WarnOfLimit logs the first refusal by each limit, and ignores any other error.
func (r *Reporter) WarnOfLimit(err error, from netip.Prefix) {
	refusal, ok := errors.AsType[*protocol.Error](err)
	if !ok || refusal.Remedy == "" {
		return
	}
	r.once.Warn(refusal.Remedy).Stringer("address", from).Str("refusal", refusal.Message).Str("remedy", refusal.Remedy).Msg("a limit refused someone")
}
