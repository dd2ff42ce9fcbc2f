package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/hub"
)

const verifyHelp = `Usage: %s verify FILE-or-URL

Replays the record of a match, and checks its commitment, every draw and move,
the final view and the results. The URL may be the record's or its replay's;
- reads standard input.

Exits 0 if the record holds, 1 with the first difference if it doesn't, and 2 if
it cannot be read.
`

var (
	webLink    = regexp.MustCompile(`(?i)^https?://`)
	replayLink = regexp.MustCompile(`^([^?#]*)/m/([^/?#]+)/?([?#].*)?$`)
)

func runVerify(ctx context.Context, catalog []*games.Game, args []string, stdin io.Reader, stdout io.Writer) error {
	if len(args) != 1 {
		return fmt.Errorf("verify takes one file or URL; %w", errUsage)
	}
	if name := strings.TrimLeft(args[0], "-"); name != args[0] && (name == "h" || name == "help") {
		fmt.Fprintf(stdout, verifyHelp, program)
		return nil
	}
	record, err := openRecord(ctx, args[0], stdin)
	if err != nil {
		return fmt.Errorf("%w: %w", hub.ErrUnreadable, err)
	}
	defer record.Close()
	account, err := hub.Verify(record, catalog...)
	switch {
	case errors.Is(err, hub.ErrUnreadable):
		return err
	case err != nil:
		return fmt.Errorf("the record does not hold: %w", err)
	}
	fmt.Fprintln(stdout, account)
	return nil
}

func openRecord(ctx context.Context, source string, stdin io.Reader) (io.ReadCloser, error) {
	link := strings.TrimSpace(source)
	switch {
	case source == "-":
		return io.NopCloser(stdin), nil
	case webLink.MatchString(link):
		return fetch(ctx, replayLink.ReplaceAllString(link, "$1/api/matches/$2"))
	}
	file, err := os.Open(source)
	if errors.Is(err, fs.ErrNotExist) && (replayLink.MatchString(link) || strings.Contains(link, "/api/matches/")) {
		err = fmt.Errorf("%w; a link starts with http:// or https://", err)
	}
	return file, err
}

func fetch(ctx context.Context, url string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	client := http.Client{Timeout: 20 * time.Second, Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}}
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
