// Threads of C call a tiny Go function without end, while a goroutine makes system calls. Many
// samples land while a thread is being lent to the runtime, or is changing its stack.
// sources: spin.go callback-storm.native.c

package main

// int start_storm(void);
// int end_storm(void);
import "C"

import (
	"flametest"
	"sync/atomic"
	"syscall"
)

var callbacks int64

//export tinyCallback
func tinyCallback() {
	atomic.AddInt64(&callbacks, 1)
}

//go:noinline
func workInStorm(rounds int) {
	for i := 0; i < rounds; i++ {
		_, _, _ = syscall.Syscall(syscall.SYS_GETPPID, 0, 0, 0)
		spin(10)
	}
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Prove(C.start_storm() == 0, "cannot start the threads")
	workload.Phase("storm", workInStorm)
	workload.Prove(C.end_storm() == 0 && atomic.LoadInt64(&callbacks) > 0, "nothing called back")
	workload.Finish()
}
