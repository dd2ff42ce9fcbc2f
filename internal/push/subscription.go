package push

import (
	"crypto/ecdh"
	"encoding/base64"
	"strings"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/parlor/parlor/internal/protocol"
)

const (
	maxEndpoint = 2048
	maxLanguage = 35
	// secretSize is the length of a browser's secret, in RFC 8291.
	secretSize = 16
)

// Subscription is what a browser's PushManager gives, with the language of its page.
type Subscription struct {
	Endpoint string       `json:"endpoint"`
	Keys     webpush.Keys `json:"keys"`
	Language string       `json:"language,omitempty"`
}

// check refuses a subscription that nothing could be sent to. It spells the keys as browsers do.
func (s *Subscription) check(services Services) error {
	public, secret := decodeKey(s.Keys.P256dh), decodeKey(s.Keys.Auth)
	switch _, err := ecdh.P256().NewPublicKey(public); {
	case len(s.Endpoint) > maxEndpoint:
		return protocol.BadRequest.Englishf("the field endpoint must have at most %d bytes", maxEndpoint)
	case !services.Allow(s.Endpoint):
		return protocol.BadRequest.Englishf("the field endpoint must be an https URL at a browser's own push service, or at a --push-origin")
	case err != nil:
		return protocol.BadRequest.Englishf("the field keys.p256dh must be a public key on the curve P-256, in base64url")
	case len(secret) != secretSize:
		return protocol.BadRequest.Englishf("the field keys.auth must be %d bytes, in base64url", secretSize)
	case len(s.Language) > maxLanguage:
		return protocol.BadRequest.Englishf("the field language must be a language's code, such as de")
	}
	s.Keys = webpush.Keys{P256dh: base64.RawURLEncoding.EncodeToString(public), Auth: base64.RawURLEncoding.EncodeToString(secret)}
	return nil
}

var toURLAlphabet = strings.NewReplacer("+", "-", "/", "_")

// decodeKey reads either kind of base64, padded or not. It gives nil for anything else.
func decodeKey(text string) []byte {
	key, err := base64.RawURLEncoding.DecodeString(toURLAlphabet.Replace(strings.TrimRight(text, "=")))
	if err != nil {
		return nil
	}
	return key
}
