package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

// adminAPI is a server's routes under /admin.
type adminAPI struct{ url, token string }

// adminClient follows no redirect, which could turn a DELETE into a GET that succeeds.
var adminClient = http.Client{
	Timeout:       30 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// call makes a request. With no reply to decode into, it expects 204. A reply that is an
// [io.Writer] gets the body as it is, however long that takes.
func (a adminAPI) call(ctx context.Context, method, path string, body, reply any) error {
	server, err := a.server()
	if err != nil {
		return err
	}
	if a.token == "" {
		return fmt.Errorf("give the server's admin token in PARLOR_ADMIN_TOKEN or --admin-token; %w", errUsage)
	}
	content, isFile := body.([]byte)
	if !isFile && method != http.MethodGet && method != http.MethodDelete {
		content = protocol.Encode(body)
	}
	request, err := http.NewRequestWithContext(ctx, method, server+"/admin/"+path, bytes.NewReader(content))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+a.token)
	client := adminClient
	file, isDownload := reply.(io.Writer)
	if isDownload {
		client.Timeout = 0
	}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("no answer from %s: %w (start the server, or change --url)", server, errors.Unwrap(err))
	}
	defer response.Body.Close()
	if isDownload && response.StatusCode == http.StatusOK {
		if _, err := io.Copy(file, response.Body); err != nil {
			return fmt.Errorf("the download broke off: %w", err)
		}
		return nil
	}
	var refusal struct{ Code, Message string }
	switch status, decoder := response.StatusCode, json.NewDecoder(response.Body); {
	case reply == nil && status == http.StatusNoContent, reply != nil && status == http.StatusOK && decoder.Decode(reply) == nil:
		return nil
	case response.Header.Get("Location") != "":
		return fmt.Errorf("%s redirects to %s (change --url)", server, printable(response.Header.Get("Location")))
	case decoder.Decode(&refusal) != nil || refusal.Code == "":
		return fmt.Errorf("%s answers %d %s, and not as an admin API does (change --url)", server, status, http.StatusText(status))
	case status == http.StatusUnauthorized:
		return fmt.Errorf("%s (change PARLOR_ADMIN_TOKEN or --admin-token)", printable(refusal.Message))
	}
	return errors.New(printable(refusal.Message))
}

// server gives the URL with no slash at its end, and without any password.
func (a adminAPI) server() (string, error) {
	u, err := url.Parse(strings.TrimSpace(a.url))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", fmt.Errorf("--url must start with http:// or https://, and name a host; %w", errUsage)
	}
	return u.Scheme + "://" + u.Host + strings.TrimSuffix(strings.TrimRight(u.EscapedPath(), "/"), "/admin"), nil
}
