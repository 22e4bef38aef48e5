// C code in the program has SIGPROF and ITIMER_PROF before the profiler starts.
// sources: chain.go spin.go sigprof.go own-sigprof.native.c

package main

import "flametest"

func main() {
	isTaken := takeSigprof()
	workload := flametest.Start()
	workload.Prove(isTaken, "cannot take SIGPROF")
	workload.Gate()
	workWithAndWithoutSigprof(workload)
	workload.Finish()
}
