// Reads the clock in a loop. For each call of the vDSO, the runtime moves to the system stack, and
// leaves only a note of where it came from.

package main

import (
	"flametest"
	"time"
)

var latest time.Time

//go:noinline
func readClock(rounds int) {
	for i := 0; i < rounds*20; i++ {
		latest = time.Now()
	}
}

//go:noinline
func callerOfClock(rounds int) {
	readClock(rounds)
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("clock", callerOfClock)
	workload.Finish()
}
