// Go calls C, which runs on the thread's own stack while its callers stay on the goroutine's.
// sources: cgo-call.native.c

package main

// void c_entry(unsigned long rounds);
import "C"

import "flametest"

//go:noinline
func callC(rounds int) {
	C.c_entry(C.ulong(rounds))
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("in-c", callC)
	workload.Finish()
}
