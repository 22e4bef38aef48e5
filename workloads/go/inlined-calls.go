// A hot loop is made of small inlined calls, two deep. The runtime names each call by the address
// of an instruction in the loop, on which samples land too.
// sources: spin.go inlining.go

package main

import "flametest"

var state uint64 = 1

func scramble(value uint64) uint64 {
	value ^= value << 13
	value ^= value >> 7
	return value ^ value<<17
}

func scrambleAndDivide(value uint64) uint64 {
	return scramble(value) / (value&7 | 1)
}

//go:noinline
func holdInlinedCalls(rounds int) {
	spin(0) // the call gives it a frame
	value := state
	for i := 0; i < rounds*20; i++ {
		value += scrambleAndDivide(value)
		value += scrambleAndDivide(value + 1)
		value += scrambleAndDivide(value + 2)
		value += scrambleAndDivide(value + 3)
	}
	state = value
}

//go:noinline
func callerOfHolder(rounds int) {
	holdInlinedCalls(rounds)
}

func main() {
	workload := flametest.Start()
	workload.Prove(isInlinedInto("main.holdInlinedCalls", "main.scramble"), "no call was inlined")
	workload.Gate()
	workload.Phase("inlined", callerOfHolder)
	workload.Finish()
}
