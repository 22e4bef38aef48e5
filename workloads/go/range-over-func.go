// The body of a loop over a function is a closure that the iterator calls, so the function that
// holds the loop seems to be on the stack twice.
// sources: spin.go
// since: 1.23

package main

import "flametest"

//go:noinline
func yieldTwice(yield func(int) bool) {
	_ = yield(0) && yield(1)
}

//go:noinline
func inLoopBody(rounds int) { spin(rounds) }

//go:noinline
func holdLoop(rounds int) {
	for extra := range yieldTwice {
		inLoopBody(rounds + extra)
	}
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("ranging", holdLoop)
	workload.Finish()
}
