//go:build integration

package store_test

import (
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/redis"
	"github.com/parlor/parlor/internal/testbed"
)

func init() {
	at := func(url string) opener {
		return func(cfg store.Config) (store.Store, error) { return redis.Open(url, "parlor", nil, cfg) }
	}
	kinds["redis"] = func(t testing.TB) opener { return at(testbed.StartRedis(t).URL()) }
	kinds["cluster"] = func(t testing.TB) opener { return at(testbed.StartCluster(t).URL()) }
}
