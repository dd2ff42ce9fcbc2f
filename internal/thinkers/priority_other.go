//go:build !linux

package thinkers

// yieldToOthers does nothing where a thread has no priority of its own.
func yieldToOthers() {}
