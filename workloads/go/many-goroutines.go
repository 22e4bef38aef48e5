// A thousand goroutines take turns on two threads, for some microseconds each. They are of two
// kinds, and no stack holds frames of both.
// sources: spin.go

package main

import (
	"flametest"
	"runtime"
	"sync"
)

const (
	pairs        = 500
	roundsInTurn = 100
)

//go:noinline
func turnOfReader() { spin(roundsInTurn) }

//go:noinline
func turnOfWriter() { spin(roundsInTurn) }

//go:noinline
func readerLoop(turns <-chan struct{}, done *sync.WaitGroup) {
	for range turns {
		turnOfReader()
		done.Done()
	}
}

//go:noinline
func writerLoop(turns <-chan struct{}, done *sync.WaitGroup) {
	for range turns {
		turnOfWriter()
		done.Done()
	}
}

func main() {
	runtime.GOMAXPROCS(2)
	var done sync.WaitGroup
	readers, writers := make(chan struct{}, pairs), make(chan struct{}, pairs)
	for i := 0; i < pairs; i++ {
		go readerLoop(readers, &done)
		go writerLoop(writers, &done)
	}
	workload := flametest.Start()
	workload.Gate()
	workload.PhaseOfProcess("turns", func(rounds int) {
		done.Add(2 * rounds)
		for i := 0; i < rounds; i++ {
			readers <- struct{}{}
			writers <- struct{}{}
		}
		done.Wait()
	})
	workload.Finish()
}
