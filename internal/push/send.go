package push

import (
	"context"
	"errors"
	"net/http"
	"sync"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/posting"
)

const (
	// subject tells a push service who is sending. Apple refuses one whose host is not public, as a site's own may not be.
	subject = "https://github.com/parlor/parlor"
	// recordSize is what each push is padded to. The library's default of 4,096 is too much for Firefox on Android.
	recordSize = 2048
)

// sendToAll posts to each browser at once, so that none waits for another's service. It notes which are settled.
func (p *Pushes) sendToAll(ctx context.Context, own []browser, w *waiting, o occasion) error {
	key, err := p.key.get()
	if err != nil {
		return err
	}
	failures := make([]error, len(own))
	var sending sync.WaitGroup
	for i, b := range own {
		sending.Go(func() { failures[i] = p.settle(b, p.send(ctx, key, b, w, o)) })
	}
	sending.Wait()
	for i, b := range own {
		if failures[i] == nil {
			w.Settled = append(w.Settled, b.key())
		}
	}
	return errors.Join(failures...)
}

func (p *Pushes) send(ctx context.Context, key keyPair, b browser, w *waiting, o occasion) error {
	if !p.cfg.Services.Allow(b.Endpoint) { // it was stored under a --push-origin that this node lacks
		return nil
	}
	to := &webpush.Subscription{Endpoint: b.Endpoint, Keys: b.Keys}
	//nolint:bodyclose // sender gives no response
	_, err := webpush.SendNotificationWithContext(ctx, p.compose(w, o, b.Language), to, &webpush.Options{
		HTTPClient: sender{p.client}, RecordSize: recordSize,
		Subscriber: subject, VAPIDPublicKey: key.Public, VAPIDPrivateKey: key.Private,
		TTL:     int(max(1, (w.Until-p.cfg.Store.Now())/1000)),
		Urgency: webpush.UrgencyHigh, // or a locked phone may not be woken
		// The service too keeps only the latest for a room, without learning which room it is.
		Topic: documents.Alias(b.Keys.Auth + w.Room + "/" + w.Tournament),
	})
	return err
}

// settle gives nil unless a push is worth another try.
func (p *Pushes) settle(b browser, failure error) error {
	answer, answered := errors.AsType[posting.StatusError](failure)
	switch status := answer.Status; {
	case !answered || status >= http.StatusInternalServerError || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout:
		return failure
	case status == http.StatusNotFound || status == http.StatusGone:
		return p.Unsubscribe(b.Player, b.Endpoint)
	}
	p.cfg.Log.Warn().Str("service", originOf(b.Endpoint)).Err(failure).Msg("a push service refused a push")
	return nil
}

// sender is the library's HTTP client. The library only hands on what it is given.
type sender struct{ client *posting.Client }

func (s sender) Do(request *http.Request) (*http.Response, error) { return nil, s.client.Send(request) }
