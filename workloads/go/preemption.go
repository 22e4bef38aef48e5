// Two goroutines share one processor, in loops that call nothing. Only the runtime's signal takes
// the thread from one to the other, between any two instructions.

package main

import (
	"flametest"
	"runtime"
	"sync"
	"sync/atomic"
)

var (
	running   int32 // which loop began a step last
	takeovers int32
)

// The array gives it a frame.
//
//go:noinline
func loopWithoutCalls(self int32, rounds int) int {
	var slots [8]int
	atomic.StoreInt32(&running, self)
	for round := 0; round < rounds; round++ {
		for i := 0; i < 1000; i++ {
			slots[i&7] += i
		}
		if atomic.SwapInt32(&running, self) != self {
			atomic.AddInt32(&takeovers, 1)
		}
	}
	return slots[rounds&7]
}

//go:noinline
func firstRival(rounds int, done *sync.WaitGroup) {
	loopWithoutCalls(1, rounds)
	done.Done()
}

//go:noinline
func secondRival(rounds int, done *sync.WaitGroup) {
	loopWithoutCalls(2, rounds)
	done.Done()
}

// The runtime lets a goroutine run for 10 ms, and looks only as often.
const leastRounds = 50000

//go:noinline
func startRivals(rounds int) {
	var done sync.WaitGroup
	done.Add(2)
	go firstRival(leastRounds+rounds, &done)
	go secondRival(leastRounds+rounds, &done)
	done.Wait()
}

func main() {
	runtime.GOMAXPROCS(1)
	workload := flametest.Start()
	workload.Gate()
	for tries := 0; takeovers == 0; tries++ {
		workload.Prove(tries < 5, "no loop was preempted")
		workload.PhaseOfProcess("rivals", startRivals)
	}
	workload.Finish()
}
