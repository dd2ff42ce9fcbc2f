// Package integration tests the real parlor binary from outside, with real
// Redis and proxy processes. Its tests need the build tag integration.
package integration
