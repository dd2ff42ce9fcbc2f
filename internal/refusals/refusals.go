// Package refusals turns an error into what a client is told, and into what the operator is told.
//
// Every refusal is counted by its code. The first refusal by each limit is logged, with the remedy.
// An error that nobody expected is logged with its cause, and its client is told only that it is internal.
package refusals

import (
	"context"
	"errors"
	"net/netip"
	"os"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// Reporter is safe for concurrent use.
type Reporter struct {
	count func(protocol.Code)
	log   zerolog.Logger // sampled
	once  logs.Once
}

// New gives a reporter that calls count for each refusal.
func New(log zerolog.Logger, count func(protocol.Code)) *Reporter {
	return &Reporter{count: count, log: logs.Sampled(log), once: logs.Once{Log: log}}
}

// Report takes note of the error with which a message or an HTTP request failed, and gives the refusal for its client.
func (r *Reporter) Report(err error, from netip.Prefix) *protocol.Error {
	refusal := Of(err)
	r.count(refusal.Code)
	r.WarnOfLimit(refusal, from)
	if refusal.Code == protocol.Internal {
		r.log.Error().Err(err).Msg("a request failed unexpectedly")
	}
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

// Of is what a client is told of an error. The text of an error that is not an [protocol.Error] is not for clients.
// Only an outage or a wait that was cut short is unavailable, which tells a client to try again.
func Of(err error) *protocol.Error {
	if refusal := protocol.Refusal(err); refusal != nil {
		return refusal
	}
	switch {
	case errors.Is(err, store.ErrUnavailable):
		return protocol.Refusal(protocol.Unavailable.Errorf("the server cannot reach its store just now; try again in a moment"))
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, context.Canceled):
		return protocol.Refusal(protocol.Unavailable.Errorf("the server could not finish that in time; try again in a moment"))
	}
	return protocol.Refusal(protocol.Internal.Errorf("something went wrong in the server; its log has the cause"))
}
