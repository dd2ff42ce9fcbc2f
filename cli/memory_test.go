package cli

import (
	"runtime"
	"runtime/debug"
	"sync"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func TestMemoryIsHandedBackAfterARush(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // or the collector might do it
	const rush = 256 << 20
	runtime.KeepAlive(make([]byte, rush))

	stop := make(chan struct{})
	var trimming sync.WaitGroup
	trimming.Go(func() { trimMemoryUntil(stop) })
	defer trimming.Wait()
	defer close(stop)
	testbed.Eventually(t, "the memory to be handed back", func() bool {
		var heap runtime.MemStats
		runtime.ReadMemStats(&heap)
		return heap.HeapSys-heap.HeapReleased < rush
	})
}
