package bench

import (
	"errors"
	"fmt"
	"net/http"
	"syscall"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/dial"
	"github.com/parlor/parlor/protocol"
)

// withAdvice turns an error that comes from one of Parlor's limits into a [LimitError] that names the flags to change.
func withAdvice(err error) error {
	var handshake *dial.HandshakeError
	var refusal *protocol.Error
	switch {
	case errors.As(err, &handshake) && handshake.Status == http.StatusTooManyRequests,
		errors.As(err, &refusal) && refusal.Code == "rate_limited":
		// Many clients from one address meet both limits, so naming one alone would only lead to the other.
		return &LimitError{err, "start the server with --rate 0 --max-conns-per-ip 0"}
	case errors.Is(err, syscall.EMFILE):
		return &LimitError{syscall.EMFILE, "raise this shell's limit with ulimit -n, or ask for fewer connections"}
	case refusal != nil && refusal.Code == "room_full":
		return &LimitError{err, "start the server with a higher --max-spectators"}
	case websocket.CloseStatus(err) == websocket.StatusTryAgainLater:
		return &LimitError{errors.New("the server is full"), "start it with a higher --max-conns, and if need be a higher ulimit -n"}
	case handshake != nil && handshake.Status < http.StatusInternalServerError:
		return fmt.Errorf("%w; give the address of Parlor's front page", err)
	}
	return err
}
