// A leaf that needs no frame gets none, so the frame pointer is still its caller's.

package main

import "flametest"

var total int

//go:noinline
func leafWithoutFrame(rounds int) (sum int) {
	for i := 0; i < rounds*1000; i++ {
		sum += sum>>3 + i
	}
	return sum
}

//go:noinline
func callerOfLeaf(rounds int) { total += leafWithoutFrame(rounds) }

//go:noinline
func callerOfCaller(rounds int) { callerOfLeaf(rounds) }

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("frameless", callerOfCaller)
	workload.Finish()
}
