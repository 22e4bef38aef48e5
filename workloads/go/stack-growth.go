// New goroutines outgrow their stacks. The runtime copies each on the system stack, where
// runtime.morestack has cleared the frame pointer, so only the goroutine's record leads back.

package main

import (
	"flametest"
	"runtime"
	"runtime/debug"
	"unsafe"
)

const levels = 20

var moves int

//go:noinline
func descendAndGrow(level int) int {
	var room [1024]int
	room[level] = level
	if level == 0 {
		return 0
	}
	return descendAndGrow(level-1) + room[level/2]
}

//go:noinline
func freshGoroutine(done chan<- int) {
	var local int
	before := uintptr(unsafe.Pointer(&local))
	result := descendAndGrow(levels)
	if uintptr(unsafe.Pointer(&local)) != before {
		moves++
	}
	done <- result
}

//go:noinline
func startGoroutines(rounds int) {
	done := make(chan int)
	for i := 0; i < rounds; i++ {
		go freshGoroutine(done)
		<-done
	}
}

func main() {
	runtime.GOMAXPROCS(1)  // no idle thread looks for work
	debug.SetGCPercent(-1) // a collection would adapt the size of new stacks
	workload := flametest.Start()
	workload.Gate()
	workload.PhaseOfProcess("growing", startGoroutines)
	workload.Prove(moves > 0, "no stack was moved")
	workload.Finish()
}
