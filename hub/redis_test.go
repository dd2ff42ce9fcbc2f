//go:build integration

package hub_test

import (
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func init() {
	deployments["redis"] = func(t *testing.T) (a, b node) {
		cfg := hub.Config{Redis: testbed.StartRedis(t).URL(), Limits: unlimited, AdminToken: adminToken, JWT: hub.JWT{Secret: jwtSecret}}
		return open(t, cfg), open(t, cfg)
	}
}
