package bench

import (
	"encoding/json"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

// BenchmarkReadingAState gives what a player pays for one frame. A move makes two.
func BenchmarkReadingAState(b *testing.B) {
	site := testbed.Site{URL: startServer(b, unlimited).url}
	ada, lin := site.Hello(b, "Ada"), site.Hello(b, "Lin")
	lin.Join(ada.Create("dice")).WantOK()
	testbed.StartMatch(ada, lin)
	frame := []byte(ada.State().Raw)
	b.Run("a few fields", func(b *testing.B) {
		for c := new(parlorClient); b.Loop(); {
			c.see(frame)
		}
	})
	b.Run("whole", func(b *testing.B) {
		for b.Loop() {
			testbed.Must(b, json.Unmarshal(frame, new(protocol.State[struct{}, string])))
		}
	})
}
