// A thread of C calls Go, which calls C, which calls Go. The outer Go function then spins. A
// profiler that takes the inner return for the end of all callbacks thinks that the thread is in C.
// sources: spin.go nested-callback.native.c

package main

// int run_thread(void);
// void call_inner(void);
import "C"

import "flametest"

var (
	workload   *flametest.Workload
	innerCalls int
)

//export innerCallback
func innerCallback() {
	innerCalls++
}

//go:noinline
func afterInnerCallback(rounds int) {
	C.call_inner()
	spin(rounds)
}

//export outerCallback
func outerCallback() {
	workload.Phase("callback", afterInnerCallback)
}

func main() {
	workload = flametest.Start()
	workload.Gate()
	workload.Prove(C.run_thread() == 0 && innerCalls > 0, "the callbacks were not nested")
	workload.Finish()
}
