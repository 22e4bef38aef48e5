package main

import (
	"flametest"
	"syscall"
)

//go:noinline
func workOnEarlyThread(rounds int) { spin(rounds) }

// Two threads block in the kernel before any profiler starts, and work when they wake. On that way
// they do not pass through the scheduler.
func workOnEarlyThreads() {
	const threads = 2
	var workload *flametest.Workload
	ends, err := blockingPipe()
	var workers [threads]chan struct{}
	for i := range workers {
		workers[i] = startSleeper(func() {
			for count := 0; count != 1 && err == nil; {
				count, _ = syscall.Read(ends[0], make([]byte, 1))
			}
			if err == nil {
				workload.PhaseShare("early", 1.0/threads, workOnEarlyThread)
			}
		})
	}
	workload = flametest.Start()
	workload.Check(err)
	workload.Gate()
	_, failure := syscall.Write(ends[1], make([]byte, threads))
	workload.Check(failure)
	for _, done := range workers {
		<-done
	}
	workload.Finish()
}
