package router

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// download opens a file at a server whose write timeout has passed before any write.
func download(ctx context.Context, t *testing.T, write func(io.Writer) error) io.Reader {
	t.Helper()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if err := (Download{Name: "file", MediaType: "text/plain", Make: write}).Send(ctx, w); err != nil {
			t.Errorf("a file that had begun gave the error %v", err)
		}
	}))
	server.Config.WriteTimeout = time.Nanosecond
	server.Start()
	t.Cleanup(server.Close)
	response, err := server.Client().Get(server.URL)
	testbed.Must(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	return response.Body
}

var chunk = make([]byte, 64<<10)

func TestADownloadOutlastsTheServersWriteTimeout(t *testing.T) {
	body, err := io.ReadAll(download(t.Context(), t, func(w io.Writer) error {
		_, err := w.Write(chunk)
		return err
	}))
	if err != nil || len(body) != len(chunk) {
		t.Fatalf("got %d bytes, and the error %v", len(body), err)
	}
}

func TestADownloadThatFailsMidwayIsNotWhole(t *testing.T) {
	_, err := io.ReadAll(download(t.Context(), t, func(w io.Writer) error {
		_, _ = w.Write(chunk)
		return errors.New("the disk has failed")
	}))
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Fatalf("the client's error is %v", err)
	}
}

func TestADownloadThatNobodyReadsEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	download(ctx, t, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 32<<20)) // more than the sockets hold
		ended <- err
		return err
	})
	cancel()
	testbed.Eventually(t, "the write to end", func() bool { return len(ended) == 1 })
	if <-ended == nil {
		t.Fatal("the write succeeded")
	}
}
