// One goroutine works while others wait: on a channel, on a timer, in the runtime's poller, and in a
// system call on a thread of their own.
// sources: chain.go spin.go threads.go

package main

import (
	"flametest"
	"os"
	"syscall"
	"time"
)

//go:noinline
func sleepOnChannel() { <-make(chan int) }

//go:noinline
func sleepOnTimer() { time.Sleep(24 * time.Hour) }

//go:noinline
func sleepInPoller(pipe *os.File) { _, _ = pipe.Read(make([]byte, 1)) }

//go:noinline
func sleepInKernel(descriptor int) {
	for {
		_, _ = syscall.Read(descriptor, make([]byte, 1))
	}
}

func main() {
	workload := flametest.Start()
	polled, otherEnd, err := os.Pipe()
	workload.Check(err)
	defer otherEnd.Close()
	blocking, err := blockingPipe()
	workload.Check(err)
	go sleepOnChannel()
	go sleepOnTimer()
	go sleepInPoller(polled)
	startSleeper(func() { sleepInKernel(blocking[0]) })
	workload.Gate()
	workload.Phase("awake", chainTop)
	workload.Finish()
}
