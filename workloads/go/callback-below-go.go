// Go calls C, which calls Go: the stack leads from the goroutine's to the thread's and back. The C
// code has no frame pointers, and keeps a number in that register.
// sources: spin.go callback-below-go.native.c

package main

// void c_between(unsigned long rounds);
import "C"

import "flametest"

//export calledBack
func calledBack(rounds C.ulong) {
	workInCallback(int(rounds))
}

//go:noinline
func workInCallback(rounds int) { spin(rounds) }

//go:noinline
func callIntoC(rounds int) { C.c_between(C.ulong(rounds)) }

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("crossing", callIntoC)
	workload.Finish()
}
