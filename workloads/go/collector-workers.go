// A goroutine asks for one collection after another, and waits while the runtime's own goroutines
// mark the heap on the same thread. That time is theirs.
// sources: live-heap.go

package main

import (
	"flametest"
	"runtime"
)

//go:noinline
func awaitCollections(rounds int) {
	for i := 0; i < rounds; i++ {
		runtime.GC()
	}
}

func main() {
	buildLiveHeap()
	workload := flametest.Start()
	workload.Gate()
	workload.PhaseOfProcess("collecting", awaitCollections)
	workload.Finish()
}
