package players

import (
	"errors"
	"sync"
	"time"
)

// The kinds of thing due. A key is a match's id, or a player's.
const ratingsDue, erasuresDue = "rating", "erasure"

const (
	claimBatch = 64
	// A rating that a crash has interrupted still counts within 5 s.
	ratingLease = 3 * time.Second
)

// RateWhatIsDue counts the rated matches that have ended, on any node.
func (p *Players) RateWhatIsDue() error {
	return p.work(ratingsDue, ratingLease, func(match string) (bool, error) { return true, p.rate(match) })
}

// EraseWhatIsDue goes on with the erasures that are under way, on any node.
func (p *Players) EraseWhatIsDue() error { return p.work(erasuresDue, settleIn/2, p.erase) }

// Adopt takes up for about a second what the first release filed.
func (p *Players) Adopt() (err error) {
	for began, more := time.Now(), !p.adoptionOver.Load(); more && time.Since(began) < time.Second; {
		var done bool
		done, more, err = p.adopt()
		p.adoptionOver.Store(done)
	}
	return err
}

// work leaves a key that is not done to come up again after its lease.
func (p *Players) work(kind string, lease time.Duration, do func(key string) (done bool, err error)) error {
	for {
		keys, _ := p.Store.Claim(kind, claimBatch, lease) // the store reports its own outages
		failures := make([]error, len(keys))
		var all sync.WaitGroup
		for i, key := range keys {
			all.Go(func() {
				var done bool
				if done, failures[i] = do(key); done && failures[i] == nil {
					p.Store.Done(kind, key)
				}
			})
		}
		all.Wait()
		if err := errors.Join(failures...); err != nil || len(keys) < claimBatch {
			return err
		}
	}
}
