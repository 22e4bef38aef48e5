// C starts one thread after another, and each calls Go once. The runtime lends each a record of a
// thread, which the last has used, and takes it back.
// sources: spin.go threads-of-c.native.c

package main

// int run_c_thread(void);
import "C"

import "flametest"

const threads = 4

var workload *flametest.Workload

//go:noinline
func workOnThreadOfC(rounds int) { spin(rounds) }

//export enterFromC
//go:noinline
func enterFromC() {
	workload.PhaseShare("lent", 1.0/threads, workOnThreadOfC)
}

func main() {
	workload = flametest.Start()
	workload.Gate()
	for i := 0; i < threads; i++ {
		workload.Prove(C.run_c_thread() == 0, "cannot run a thread")
	}
	workload.Finish()
}
