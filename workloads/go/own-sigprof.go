// After the profiler has started, C code in the program takes SIGPROF and ITIMER_PROF for a while.
// sources: chain.go spin.go sigprof.go own-sigprof.native.c

package main

import "flametest"

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Prove(takeSigprof(), "cannot take SIGPROF")
	workWithAndWithoutSigprof(workload)
	workload.Finish()
}
