package jobs

import (
	"sync"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// heldJob keeps other claims away from a job for as long as its handler runs.
type heldJob struct {
	store store.Store

	// Guarded by mu.
	mu    sync.Mutex
	job   store.Job
	timer *time.Timer // nil once released
}

func hold(s store.Store, claimed store.Job) *heldJob {
	h := &heldJob{store: s, job: claimed}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.timer = time.AfterFunc(lease/3, h.renew)
	return h
}

func (h *heldJob) renew() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.timer == nil {
		return
	}
	until := h.store.Now() + lease.Milliseconds()
	h.store.Reschedule(h.job, until)
	h.job.At = until
	h.timer.Reset(lease / 3)
}

// release gives the job with its latest lease.
func (h *heldJob) release() store.Job {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.timer.Stop()
	h.timer = nil
	return h.job
}
