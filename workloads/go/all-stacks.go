// The program stops the world again and again to print the stacks of all its goroutines. Samples
// land inside the runtime's own unwinder, on the system stack.

package main

import (
	"bytes"
	"flametest"
	"runtime"
	"sync"
)

const parked = 100

var (
	text       = make([]byte, 1<<20)
	wrongDumps int
)

//go:noinline
func parkForGood(started *sync.WaitGroup) {
	started.Done()
	select {}
}

//go:noinline
func dumpAllStacks(rounds int) {
	for i := 0; i < rounds; i++ {
		dump := text[:runtime.Stack(text, true)]
		if bytes.Count(dump, []byte("main.parkForGood(")) != parked {
			wrongDumps++
		}
	}
}

func main() {
	runtime.GOMAXPROCS(1) // no other thread has to be stopped and woken
	var started sync.WaitGroup
	started.Add(parked)
	for i := 0; i < parked; i++ {
		go parkForGood(&started)
	}
	started.Wait()
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("dumping", dumpAllStacks)
	workload.Fact("wrong_dumps", int64(wrongDumps))
	workload.Finish()
}
