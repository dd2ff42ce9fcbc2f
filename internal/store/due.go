package store

import "time"

// Due is an index of what must happen at some time, on whichever node is at
// work then. A key may be claimed early or twice, so its work must look first.
type Due interface {
	// Schedule makes a key of some kind due at this time, in place of any time before.
	Schedule(kind, key string, at int64) error
	// Claim gives up to n keys that are due, the longest due first. Each is due
	// again after the lease, unless it is scheduled or done by then.
	Claim(kind string, n int, lease time.Duration) (keys []string, err error)
	// Done drops a key. It does not wait for the store: a key that stays is claimed once more.
	Done(kind, key string)
	// Adopt makes due now, under its code, every room that a release without this index
	// may have left unattended. It costs little if there is none, and ends early once stop is closed.
	Adopt(kind string, stop <-chan struct{}) error
}
