package socket

import (
	"testing"
	"time"
)

// The tests of the real binary shorten these waits, so the usual ones are held to their purposes here.
func TestPingsComeOftenEnough(t *testing.T) {
	const dropsWithin, proxiesCutAfter = 45 * time.Second, 60 * time.Second
	if took := pingEvery + pongTimeout + closeGrace; took > dropsWithin {
		t.Errorf("a silent peer stays for %v", took)
	}
	if pingEvery > proxiesCutAfter/2 {
		t.Errorf("a ping every %v is too rare for a proxy", pingEvery)
	}
}
