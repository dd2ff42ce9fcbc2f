package limits

// AllowSubscription is for a browser that has not asked for pushes before, which counts as a room.
func (a *Address) AllowSubscription() error { return allow(a.rooms, errManyRequests) }
