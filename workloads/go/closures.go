// Closures have no names of their own: the compiler numbers them after the function that holds
// them. Two siblings and a nested one are called through values, long after that has returned.
// sources: spin.go

package main

import "flametest"

var calls int

//go:noinline
func belowFirst(rounds int) { spin(rounds) }

//go:noinline
func belowSecond(rounds int) { spin(rounds) }

//go:noinline
func belowNested(rounds int) { spin(rounds) }

//go:noinline
func callValue(work func(int), rounds int) {
	work(rounds)
	calls++
}

//go:noinline
func makeClosures(extra int) []func(int) {
	first := func(rounds int) {
		belowFirst(rounds + extra)
	}
	second := func(rounds int) {
		belowSecond(rounds + extra)
		callValue(func(rounds int) { belowNested(rounds + extra) }, rounds)
	}
	return []func(int){first, second}
}

var closures = makeClosures(0)

//go:noinline
func callClosures(rounds int) {
	for _, closure := range closures {
		closure(rounds)
	}
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("closures", callClosures)
	workload.Finish()
}
