//go:build !linux

package thinkers

// lowerPriority does nothing where a thread has no priority of its own.
func lowerPriority() {}

// offerCore leaves it to the system to share the cores.
func offerCore() {}
