package store

import "time"

// Due holds the jobs that must be done at some time, on whichever node is up then. A job never expires.
type Due interface {
	// Schedule stores a job, in place of any other with its kind and key. It is as safe as a lazy batch.
	Schedule(job Job) error
	// Cancel drops a job. It does not wait, and may be lost.
	Cancel(kind, key string)
	// Claim gives jobs that are due, the longest due first, and at most so many of each kind.
	// Each is due again after the lease.
	Claim(most map[string]int, lease time.Duration) ([]Job, error)
	// Reschedule moves a claimed job to another time, or with 0 drops it. It does nothing if the job
	// has been scheduled or claimed since. It does not wait: a job that stays is claimed once more.
	Reschedule(claimed Job, at int64)
}

// Job is work that is due at a time. A job that has been claimed has the end of its lease as At.
type Job struct {
	Kind, Key string
	At        int64
	// Claim is set by the store, and is never 0. It tells apart two claims whose leases end together.
	Claim int
}
