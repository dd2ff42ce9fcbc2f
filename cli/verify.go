package cli

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/parlor/parlor/hub"
)

type verifyCommand struct {
	Source string `arg:"" name:"file-or-url" help:"one file or URL"`
}

// Help is called by kong.
func (*verifyCommand) Help() string {
	return `Replays the record, and checks its commitment, every draw and move, the final view and the results.
The URL may be the record's or its replay's; - reads standard input.

Exits 0 if the record holds, 1 with the first difference if it doesn't, and 2 if it cannot be read
or is sealed. The owner of a site gets the whole of a sealed record from the command admin record.`
}

var (
	webLink    = regexp.MustCompile(`(?i)^https?://`)
	replayLink = regexp.MustCompile(`^([^?#]*)/m/([^/?#]+)/?([?#].*)?$`)
)

func (c *verifyCommand) Run(in *invocation) error {
	record, err := openRecord(in.ctx, c.Source, in.stdin)
	if err != nil {
		return fmt.Errorf("%w: %w", hub.ErrUnreadable, err)
	}
	defer record.Close()
	account, err := hub.Verify(record, in.cfg.Games...)
	switch {
	case errors.Is(err, hub.ErrUnreadable):
		return err
	case err != nil:
		return fmt.Errorf("the record does not hold: %w", err)
	}
	fmt.Fprintln(in.stdout, account)
	return nil
}

func openRecord(ctx context.Context, source string, stdin io.Reader) (io.ReadCloser, error) {
	link := strings.TrimSpace(source)
	switch {
	case source == "-":
		return io.NopCloser(stdin), nil
	case webLink.MatchString(link):
		return fetch(ctx, replayLink.ReplaceAllString(link, "$1/api/matches/$2"), nil)
	}
	file, err := os.Open(source)
	if errors.Is(err, fs.ErrNotExist) && (replayLink.MatchString(link) || strings.Contains(link, "/api/matches/")) {
		err = fmt.Errorf("%w; a link starts with http:// or https://", err)
	}
	return file, err
}

func fetch(ctx context.Context, url string, trust *tls.Config) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: trust, DisableKeepAlives: true}
	client := http.Client{Timeout: 20 * time.Second, Transport: transport}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	if status := response.StatusCode; status != http.StatusOK {
		_ = response.Body.Close()
		return nil, fmt.Errorf("%s answers %d %s", request.URL.Redacted(), status, http.StatusText(status))
	}
	return response.Body, nil
}
