package main

import (
	"flametest"
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// onOwnThread runs work on a thread that ends with it, and closes the channel when it has returned.
func onOwnThread(work func()) (done chan struct{}) {
	done = make(chan struct{})
	go func() {
		runtime.LockOSThread() // and never unlocked
		work()
		close(done)
	}()
	return done
}

// startSleeper does the same for work that blocks in a system call, and waits until it does.
func startSleeper(work func()) (done chan struct{}) {
	thread := make(chan int, 1)
	done = onOwnThread(func() {
		thread <- syscall.Gettid()
		work()
	})
	path := fmt.Sprintf("/proc/self/task/%d/stat", <-thread)
	for {
		state, err := os.ReadFile(path)
		if err != nil || strings.Contains(string(state), ") S ") {
			return done
		}
		time.Sleep(time.Millisecond)
	}
}

// A pipe whose reads block in the kernel, and not in the runtime's poller.
func blockingPipe() (ends [2]int, err error) {
	err = syscall.Pipe2(ends[:], syscall.O_CLOEXEC)
	return ends, err
}

// briefThread is the whole life of a thread that works for a millisecond.
//
//go:noinline
func briefThread(workload *flametest.Workload) {
	workload.PhaseShare("brief", workload.ShareOf(time.Millisecond), spin)
}
