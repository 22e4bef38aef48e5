// Two instances of one generic function, each with code of its own. The runtime prints both as
// main.mix[...], so a profiler that keeps functions by that name gives both the first one's.

package main

import (
	"flametest"
	"runtime"
)

var (
	mixed     uint64
	instances = map[uintptr]bool{}
)

// The array gives it a frame.
//
//go:noinline
func mix[Word uint32 | uint64](rounds int) Word {
	if rounds == 0 {
		pc, _, _, _ := runtime.Caller(0)
		instances[pc] = true
	}
	var slots [8]Word
	for i := 0; i < rounds*1000; i++ {
		slots[i&7] += Word(i)
	}
	return slots[rounds&7]
}

//go:noinline
func viaNarrow(rounds int) {
	mixed += uint64(mix[uint32](rounds))
}

//go:noinline
func viaWide(rounds int) {
	mixed += mix[uint64](rounds)
}

//go:noinline
func bothInstances(rounds int) {
	viaNarrow(rounds)
	viaWide(rounds)
}

func main() {
	workload := flametest.Start()
	bothInstances(0)
	workload.Prove(len(instances) == 2, "the instances share their code")
	workload.Gate()
	workload.Phase("instances", bothInstances)
	workload.Finish()
}
