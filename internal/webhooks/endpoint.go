package webhooks

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/parlor/parlor/internal/posting"
)

// minSecret is the fewest bytes that Standard Webhooks allows.
const minSecret = 24

// No error in this file quotes the secret or the URL, whose path or query may be one too.

// ParseURL reads a receiver's address as it was pasted.
func ParseURL(given string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(given))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || strings.Contains(u.RawQuery, " ") {
		return nil, errors.New("webhooks need a whole http or https URL, such as https://example.com/webhooks")
	}
	if port, _ := strconv.Atoi(u.Port()); port > 65535 {
		return nil, errors.New("its port must be at most 65535")
	}
	return u, nil
}

// ParseSecret reads a secret as it was pasted.
func ParseSecret(given string) (*standard.Webhook, error) {
	const remedy = `; this makes one: echo "whsec_$(openssl rand -base64 32)"`
	encoded, prefixed := strings.CutPrefix(strings.TrimSpace(given), "whsec_")
	key, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	switch {
	case !prefixed:
		return nil, errors.New("webhooks need a secret that starts with whsec_" + remedy)
	case err != nil:
		return nil, errors.New("what follows whsec_ must be base64" + remedy)
	case len(key) < minSecret:
		return nil, fmt.Errorf("it is too short to be safe, with fewer than %d bytes%s", minSecret, remedy)
	}
	return standard.NewWebhookRaw(key)
}

// Endpoint is a receiver of Standard Webhooks.
type Endpoint struct {
	url    string
	secret *standard.Webhook
	client *posting.Client
}

// NewEndpoint makes one that takes a redirect for a failure, as the specification says.
func NewEndpoint(u *url.URL, secret *standard.Webhook) *Endpoint {
	return &Endpoint{u.String(), secret, posting.NewClient(atOnce)}
}

// Post makes one try, signed with the present time.
func (e *Endpoint) Post(ctx context.Context, id string, body []byte) error {
	now := time.Now()
	signature, _ := e.secret.Sign(id, now, body)                                                 // which never fails
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, e.url, bytes.NewReader(body)) // the URL has been parsed
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standard.HeaderWebhookID, id)
	request.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standard.HeaderWebhookSignature, signature)
	return e.client.Send(request)
}

// Close hangs up.
func (e *Endpoint) Close() { e.client.Close() }
