// One instance of a generic function is inlined into another. Without their type arguments they
// have one name, which looks like a recursion and not like inlining.
// sources: spin.go inlining.go
// since: 1.21

package main

import "flametest"

// As an argument it would make swapTypes too large to inline.
var stepsLeft int

func countDown() {
	for stepsLeft > 0 {
		stepsLeft--
	}
}

func swapTypes[First, Second any](isSwapped bool) {
	if isSwapped {
		countDown()
	} else {
		swapTypes[Second, First](true)
	}
}

// The compiler chooses which instance it inlines. Either way, each call has one frame of swapTypes.
//
//go:noinline
func callInstances(rounds int) {
	stepsLeft = rounds * 1000
	swapTypes[uint8, string](false)
	stepsLeft = rounds * 1000
	swapTypes[string, uint8](false)
}

//go:noinline
func callerOfInstances(rounds int) {
	callInstances(rounds)
	spin(rounds / 3)
}

func main() {
	workload := flametest.Start()
	const instance = "main.swapTypes[...]"
	workload.Prove(isInlinedInto(instance, instance), "no instance was inlined into the other")
	workload.Gate()
	workload.Phase("inlined", callerOfInstances)
	workload.Finish()
}
