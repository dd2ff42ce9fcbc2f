//go:build integration

package players

import (
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/redis"
	"github.com/parlor/parlor/internal/testbed"
)

func init() {
	kinds["redis"] = func(t *testing.T, cfg store.Config) (store.Store, error) {
		return redis.Open(testbed.StartRedis(t, "--appendfsync", "no").URL(), "parlor", nil, cfg)
	}
}
