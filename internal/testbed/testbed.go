// Package testbed is the plumbing of Parlor's tests: real Redis, proxy and
// parlor processes on loopback, a network that misbehaves on request, and a
// client that makes a test read as a scene.
//
// Whatever it starts ends with the test, and whatever goes wrong fails the test.
package testbed

import (
	"fmt"
	"math/rand/v2"
	"net"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// Patience bounds every wait. It is long so that a busy machine fails no test.
const Patience = 20 * time.Second

// Eventually waits until holds gives true.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	Within(t, Patience, what, holds)
}

// Within waits at most limit until holds gives true.
func Within(t testing.TB, limit time.Duration, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", limit, what)
		}
	}
}

// Must ends the test if err is not nil.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// FreeAddr gives a loopback address that stays the test's own while a server
// on it restarts. Its port is below those of outgoing connections, and a UDP
// socket with the same number keeps other tests, in any process, away.
func FreeAddr(t testing.TB) string {
	t.Helper()
	for range 100 {
		addr := fmt.Sprint("127.0.0.1:", 10000+rand.IntN(20000))
		claim, err := net.ListenPacket("udp", addr)
		if err != nil {
			continue
		}
		t.Cleanup(func() { claim.Close() })
		if canListen(addr) {
			return addr
		}
	}
	t.Fatal("no free port on loopback")
	return ""
}

// canListen lets no process start meanwhile. Its copy of the socket would keep the port for a moment after the close.
func canListen(addr string) bool {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	listener, err := net.Listen("tcp", addr)
	return err == nil && listener.Close() == nil
}

// Path gives the full path of a file of the repository.
func Path(name string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(here, "..", "..", "..", name)
}

func port(addr string) string {
	_, number, _ := net.SplitHostPort(addr)
	return number
}
