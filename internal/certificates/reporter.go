package certificates

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/rs/zerolog"
)

// maxReply is far above any certificate chain.
const maxReply = 1 << 20

// reporter carries requests to the authority, and logs those that fail. autocert
// drops the reason why a challenge has failed, and every error of a renewal.
type reporter struct {
	ctx context.Context
	log zerolog.Logger
}

func (r reporter) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		r.log.Error().Err(err).Str("authority", request.URL.Host).Msg("cannot reach the certificate authority")
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	_ = response.Body.Close()
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	for _, reason := range refusals(response, body) {
		r.log.Error().Str("reason", reason).Str("authority", request.URL.Host).Msg("the certificate authority has refused")
	}
	return response, nil
}

// problem is an error as RFC 8555 writes it.
type problem struct{ Type, Detail string }

// refusals gives the reasons in an error, or in an authorization whose challenges have failed.
func refusals(response *http.Response, body []byte) (reasons []string) {
	var reply struct {
		problem
		Challenges []struct{ Error problem }
	}
	_ = json.Unmarshal(body, &reply) // a certificate is no JSON, and has no reasons
	// A bad nonce is routine, and the request is sent again.
	if response.StatusCode >= http.StatusBadRequest && !strings.HasSuffix(reply.Type, ":badNonce") {
		reasons = append(reasons, strings.TrimSpace(response.Status+" "+reply.Detail))
	}
	for _, challenge := range reply.Challenges {
		if challenge.Error.Detail != "" {
			reasons = append(reasons, challenge.Error.Detail)
		}
	}
	return reasons
}
