package cli

import (
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// trimMemoryUntil hands memory back when a rush has passed. Each handshake
// leaves more garbage than its connection goes on to need, and a quiet process
// would take minutes to collect it. A busy one is left to the usual collector.
func trimMemoryUntil(stop <-chan struct{}) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/allocs:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/gc/heap/live:bytes"},
	}
	read := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	for before := int64(0); ; before = read(0) {
		select {
		case <-stop:
			return
		case <-time.After(time.Second):
		}
		metrics.Read(samples)
		if worthTrimming(read(1)+read(2)-read(3), read(0)-before) {
			debug.FreeOSMemory()
		}
	}
}

// worthTrimming is true of spare bytes that would take most of a minute to use up.
func worthTrimming(spare, usedEachSecond int64) bool {
	return spare > 4<<20 && spare > 50*usedEachSecond
}
