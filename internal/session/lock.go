package session

// lock is a mutex that may be held while its holder waits for the store. A wait for a
// [sync.Mutex] stops the clock of a [testing/synctest] bubble, so the store would never time out there.
type lock chan struct{}

func newLock() lock { return make(lock, 1) }

func (l lock) Lock()   { l <- struct{}{} }
func (l lock) Unlock() { <-l }
