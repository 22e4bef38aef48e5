// A copy from a nil pointer faults, and the deferred function that recovers spins. The signal
// handler has faked a call at the faulting instruction.
// sources: spin.go

package main

import "flametest"

type large struct{ words [64]int }

var (
	target    large
	recovered bool
)

//go:noinline
func copyFromNil(from *large) {
	target = *from
	spin(0)
}

//go:noinline
func spinInDeferred(rounds int) {
	recovered = recover() != nil
	spin(rounds)
}

//go:noinline
func faultAndRecover(rounds int) {
	defer spinInDeferred(rounds)
	copyFromNil(nil)
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("recovering", faultAndRecover)
	workload.Prove(recovered, "there was no fault")
	workload.Finish()
}
