package router

import (
	"context"
	"io"
	"net/http"
	"sync"
	"time"
)

// stallLimit is how long a download waits for its client to take more. A phone may pause to ask where the file should go.
const stallLimit = 2 * time.Minute

// Download is a file that is sent while it is being made, however long that takes.
type Download struct {
	Name, MediaType string
	// Make writes the file.
	Make func(io.Writer) error
}

// Send gives the error of a file that failed before its first byte. After that byte a failure breaks the
// connection, so that no client takes a part for the whole. The end of ctx interrupts a write that is waiting.
func (d Download) Send(ctx context.Context, w http.ResponseWriter) error {
	body := &downloadBody{ctx: ctx, file: d, w: w}
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(interrupted)
		body.interrupt()
	})
	err := d.Make(body)
	if !stop() {
		<-interrupted
	}
	if err != nil && body.begun {
		panic(http.ErrAbortHandler)
	}
	return err
}

type downloadBody struct {
	// Set once.
	ctx  context.Context
	file Download
	w    http.ResponseWriter

	// Guarded by mu, as is the write deadline.
	mu    sync.Mutex
	begun bool
}

func (b *downloadBody) Write(p []byte) (int, error) {
	if err := b.prepare(); err != nil {
		return 0, err
	}
	return b.w.Write(p)
}

func (b *downloadBody) prepare() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.ctx.Err(); err != nil {
		return err
	}
	if !b.begun {
		b.begun = true
		b.w.Header().Set("Content-Type", b.file.MediaType)
		b.w.Header().Set("Content-Disposition", `attachment; filename="`+b.file.Name+`"`)
	}
	b.setDeadline(time.Now().Add(stallLimit))
	return nil
}

// interrupt leaves alone a response that has not begun, which can still be an error.
func (b *downloadBody) interrupt() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.begun {
		b.setDeadline(time.Now())
	}
}

func (b *downloadBody) setDeadline(at time.Time) {
	_ = http.NewResponseController(b.w).SetWriteDeadline(at) // a program's own wrapper may have no deadlines
}
