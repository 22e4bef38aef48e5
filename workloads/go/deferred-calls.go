// Deferred functions run on a return, and in a panic that a second one has interrupted. In a panic
// the frames that it will unwind are still on the stack.
// sources: spin.go

package main

import "flametest"

var recovered interface{}

//go:noinline
func runsOnReturn(rounds int) { spin(rounds) }

// A loop keeps the call from being compiled into the function's end.
//
//go:noinline
func deferInLoop(rounds int) {
	for i := 0; i < 2; i++ {
		defer runsOnReturn(rounds / 2)
	}
}

//go:noinline
func runsInPanic(rounds int) {
	spin(rounds)
	recovered = recover()
}

//go:noinline
func panicAgain() { panic("second") }

//go:noinline
func panicFirst() {
	defer panicAgain()
	panic("first")
}

//go:noinline
func catchPanics(rounds int) {
	defer runsInPanic(rounds)
	panicFirst()
}

//go:noinline
func deferBothWays(rounds int) {
	deferInLoop(rounds)
	catchPanics(rounds)
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("deferring", deferBothWays)
	workload.Prove(recovered == "second", "the panics were not nested")
	workload.Finish()
}
