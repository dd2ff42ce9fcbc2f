//go:build integration

package storetest

import (
	"errors"
	"os"
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/redis"
	"github.com/parlor/parlor/internal/testbed"
)

func init() {
	kinds["redis"] = func(t testing.TB) store.Store { return Join(t, testbed.StartRedis(t, "--appendfsync", "no")) }
}

// Join opens one node's store on a Redis. It is closed when the test ends.
func Join(t testing.TB, server *testbed.Redis) store.Store {
	t.Helper()
	s, err := redis.Open(server.URL(), "parlor", nil, store.Config{OnOutage: func() {}})
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, s.Close()) })
	return s
}

// BackUp copies Redis's files, and gives a function that restarts Redis from the copy.
func BackUp(t testing.TB, server *testbed.Redis) (restore func()) {
	t.Helper()
	backup := t.TempDir()
	server.Freeze()
	testbed.Must(t, os.CopyFS(backup, os.DirFS(server.Dir)))
	server.Thaw()
	return func() {
		server.Kill()
		testbed.Must(t, errors.Join(os.RemoveAll(server.Dir), os.CopyFS(server.Dir, os.DirFS(backup))))
		server.Restart()
	}
}
