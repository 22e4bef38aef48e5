// A goroutine allocates so fast that it must help to mark a large live heap. That assist is its own
// time, on the system stack.
// sources: live-heap.go

package main

import (
	"flametest"
	"runtime"
)

var garbage []*node

//go:noinline
func allocateGarbage(rounds int) {
	for i := 0; i < rounds; i++ {
		garbage = make([]*node, 2048)
	}
}

func collections() uint32 {
	var statistics runtime.MemStats
	runtime.ReadMemStats(&statistics)
	return statistics.NumGC
}

func main() {
	buildLiveHeap()
	workload := flametest.Start()
	workload.Gate()
	before := collections()
	workload.Phase("allocating", allocateGarbage)
	workload.Prove(collections() > before, "nothing was collected")
	workload.Finish()
}
