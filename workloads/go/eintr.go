// Threads wait in raw system calls, which nothing retries for them, while another works.
// sources: chain.go spin.go threads.go

package main

import (
	"flametest"
	"sync/atomic"
	"syscall"
)

// Counts how often wait is interrupted from now on.
func countInterruptions(wait func() error) *int64 {
	count := new(int64)
	startSleeper(func() {
		for wait() == syscall.EINTR {
			atomic.AddInt64(count, 1)
		}
	})
	return count
}

func main() {
	workload := flametest.Start()
	ends, err := blockingPipe()
	workload.Check(err)
	poller, err := syscall.EpollCreate1(syscall.EPOLL_CLOEXEC)
	workload.Check(err)
	counts := map[string]*int64{
		"read_eintr": countInterruptions(func() error {
			_, err := syscall.Read(ends[0], make([]byte, 1))
			return err
		}),
		"epoll_eintr": countInterruptions(func() error {
			_, err := syscall.EpollWait(poller, make([]syscall.EpollEvent, 1), -1)
			return err
		}),
		"nanosleep_eintr": countInterruptions(func() error {
			return syscall.Nanosleep(&syscall.Timespec{Sec: 24 * 3600}, nil)
		}),
	}
	workload.Gate()
	for name, count := range counts {
		workload.Fact(name, -atomic.LoadInt64(count))
	}
	workload.Phase("ordinary", chainTop)
	for name, count := range counts {
		workload.Fact(name, atomic.LoadInt64(count))
	}
	workload.Finish()
}
