package store

// Space is how much room a store has, in bytes. Play pauses when Used reaches Capacity.
// Both are 0 if the store cannot tell.
type Space struct{ Used, Capacity int64 }

// Share is the part that is used, from 0 to 1.
func (s Space) Share() float64 {
	if s.Capacity <= 0 {
		return 0
	}
	return min(1, float64(s.Used)/float64(s.Capacity))
}

// NearlyFull is true once under a fifth is left, unless that is still 10 GiB.
func (s Space) NearlyFull() bool {
	return s.Capacity > 0 && s.Capacity-s.Used < min(s.Capacity/5, 10<<30)
}
