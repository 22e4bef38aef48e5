package main

// int take_sigprof(void), has_own_timer(void), give_sigprof_back(void);
// long own_ticks(void), foreign_ticks(void);
import "C"

import "flametest"

func takeSigprof() bool { return C.take_sigprof() == 0 }

//go:noinline
func workUnderOwnTimer(rounds int) { spin(rounds) }

// Works with the program's handler and timer in place, gives them back, and works again.
func workWithAndWithoutSigprof(workload *flametest.Workload) {
	workload.Phase("own-timer", workUnderOwnTimer)
	workload.Fact("own_ticks", int64(C.own_ticks()))
	workload.Fact("foreign_ticks", int64(C.foreign_ticks()))
	workload.Fact("timer_kept", int64(C.has_own_timer()))
	workload.Prove(C.give_sigprof_back() == 0, "cannot give SIGPROF back")
	workload.Phase("ordinary", chainTop)
}
