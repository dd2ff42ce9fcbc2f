//go:build integration

package integration

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

func TestBankGetsADecisionBackWhenAPlayersNodeIsKilled(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 2, testbed.StartRedis(t).URL())
	ada, lin := nodes[0].Hello(t, "Ada"), nodes[1].Hello(t, "Lin")
	room := ada.Create("dice", testbed.Fields{"bank": 600, "increment": 100})
	lin.Join(room).WantOK()
	testbed.StartMatch(ada, lin)
	ada.Move(0, "roll").WantOK()
	before := ada.Await("her roll", func(s testbed.State) bool { return s.You.N == 1 })

	outlast(time.Second)
	nodes[1].Kill()
	after := ada.Await("the time to be given back", func(s testbed.State) bool { return s.Seq > before.Seq })
	wantEqual(t, "Ada's bank", after.Get("banks_ms.0").Int(), before.Get("banks_ms.0").Int())
	promptly(t, "the frame with Lin's full bank", time.Duration(600_000-after.Get("banks_ms.1").Int())*time.Millisecond, time.Second)
}
