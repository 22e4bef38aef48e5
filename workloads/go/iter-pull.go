// iter.Pull hands one thread back and forth between two goroutines, without the scheduler. Neither
// is the other's caller.
// sources: spin.go
// since: 1.23

package main

import (
	"flametest"
	"iter"
)

const roundsInTurn = 50

//go:noinline
func produceValues(yield func(int) bool) {
	for yield(0) {
		spin(roundsInTurn)
	}
}

//go:noinline
func consumeValues(rounds int) {
	next, stop := iter.Pull(produceValues)
	defer stop()
	for i := 0; i < rounds; i++ {
		next()
		spin(roundsInTurn)
	}
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("pulling", consumeValues)
	workload.Finish()
}
