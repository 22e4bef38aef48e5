// A goroutine allocates so fast that it must help to mark a large live heap. That assist is its own
// time, on the system stack; the background workers' time is not.

package main

import (
	"flametest"
	"runtime"
	"runtime/debug"
)

type node struct{ left, right *node }

var (
	live    *node
	garbage []*node
)

//go:noinline
func growTree(depth int) *node {
	if depth == 0 {
		return nil
	}
	return &node{growTree(depth - 1), growTree(depth - 1)}
}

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
	runtime.GOMAXPROCS(1) // no idle processor marks in its place
	debug.SetGCPercent(100)
	live = growTree(18)
	workload := flametest.Start()
	workload.Gate()
	before := collections()
	workload.Phase("allocating", allocateGarbage)
	workload.Prove(collections() > before, "nothing was collected")
	workload.Finish()
}
