// All the work is done by threads that live for a millisecond.
// sources: chain.go spin.go threads.go

package main

import (
	"flametest"
	"syscall"
	"time"
)

func main() {
	workload := flametest.Start()
	workload.Gate()
	count := int(1 / workload.ShareOf(time.Millisecond))
	seen := map[int]bool{}
	for i := 0; i < count; i++ {
		<-onOwnThread(func() {
			seen[syscall.Gettid()] = true
			briefThread(workload)
		})
	}
	workload.Prove(2*len(seen) > count, "the threads were used again")
	workload.PhaseShare("long", 0.5, chainTop)
	workload.Finish()
}
