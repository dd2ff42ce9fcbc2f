package timing

import (
	"testing"
	"time"
)

func TestOnlyTheTestsBuildTakesAWaitFromTheEnvironment(t *testing.T) {
	t.Setenv("ping", "1s")
	t.Setenv("TEST_WAIT_ping", "2s")
	if got := Settable("ping", time.Minute); got != time.Minute {
		t.Errorf("a user's build waits %v", got)
	}

	prefix = "TEST_WAIT_"
	defer func() { prefix = "" }()
	if set, unset := Settable("ping", time.Minute), Settable("pong", time.Minute); set != 2*time.Second || unset != time.Minute {
		t.Errorf("the tests' build waits %v where that is set, and %v where it is not", set, unset)
	}
}
