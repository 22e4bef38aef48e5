// Go calls a routine of assembly that has a frame, which calls one that has none. Between Go and
// assembly stands a wrapper that changes the calling convention.
// sources: assembly.routines.go assembly.routines.s
// processor: x86_64
// A package that uses cgo, as main does in some builds, cannot hold Go's assembly.
// before: mkdir routines && mv assembly.routines.* routines

package main

import (
	"flametest"
	"workload/routines"
)

// Through a value, the call needs the wrapper.
var framedRoutine = routines.WithFrame

//go:noinline
func callAssembly(rounds int) { framedRoutine(rounds * 1000) }

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("in-assembly", callAssembly)
	workload.Finish()
}
