// The program asks for the signals that profilers use, once before the profiler starts and once
// after, and then gives all signals up. It must get those that it sends, and no others.
// sources: chain.go spin.go

package main

import (
	"flametest"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Go keeps SIGPROF to itself, and sends SIGURG.
var wanted = []os.Signal{syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGALRM, syscall.SIGVTALRM,
	syscall.SIGIO, syscall.Signal(40), syscall.Signal(63)}

func listen() chan os.Signal {
	arrivals := make(chan os.Signal, 64)
	signal.Notify(arrivals, append(wanted, syscall.SIGPROF)...)
	return arrivals
}

func arrives(workload *flametest.Workload, arrivals <-chan os.Signal, sent os.Signal) bool {
	for limit := time.After(5 * time.Second); ; workload.Progress() {
		select {
		case arrived := <-arrivals:
			if arrived == sent {
				return true
			}
		case <-limit:
			return false
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func main() {
	early := listen()
	workload := flametest.Start()
	workload.Gate()
	late := listen()
	workload.PhaseShare("ordinary", 0.5, chainTop)
	workload.Fact("foreign_signals", int64(len(early)+len(late)))
	for _, own := range wanted {
		workload.Check(syscall.Kill(os.Getpid(), own.(syscall.Signal)))
		if !arrives(workload, early, own) || !arrives(workload, late, own) {
			workload.Harmed("the program's own signal did not arrive: " + own.String())
		}
	}
	signal.Reset()
	signal.Ignore(syscall.SIGPROF)
	workload.PhaseShare("ordinary", 0.5, chainTop)
	workload.Finish()
}
