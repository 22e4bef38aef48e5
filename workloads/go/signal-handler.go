// A goroutine sends signals to its own thread, which so spends its time in the runtime's handler.
// That runs on a third stack, and the runtime's table calls its first function outermost.

package main

import (
	"flametest"
	"syscall"
)

var failure error

// The runtime handles SIGURG even as a library, and finds that no preemption is due.
//
//go:noinline
func signalOwnThread(rounds int) {
	process, thread := syscall.Getpid(), syscall.Gettid()
	for i := 0; i < rounds; i++ {
		if err := syscall.Tgkill(process, thread, syscall.SIGURG); err != nil {
			failure = err
		}
	}
}

//go:noinline
func callerOfSender(rounds int) { signalOwnThread(rounds) }

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("signalling", callerOfSender)
	workload.Check(failure)
	workload.Finish()
}
