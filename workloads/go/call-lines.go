// One function calls another from three lines. Each call is the last instruction of its line, and
// the third lies in a function that is inlined from another file.
// sources: spin.go inlining.go call-lines.inlined.go

package main

import "flametest"

//go:noinline
func firstCallee() { spin(roundsToSpin) }

//go:noinline
func secondCallee() { spin(roundsToSpin) }

//go:noinline
func thirdCallee() { spin(roundsToSpin) }

// Without arguments, no instruction stands between two calls.
var roundsToSpin int

//go:noinline
func callFromThreeLines(rounds int) {
	roundsToSpin = rounds
	firstCallee()        // line=first-go-call
	secondCallee()       // line=second-go-call
	inlinedFromAnother() // line=inlined-go-call
}

func main() {
	workload := flametest.Start()
	workload.Prove(isInlinedInto("main.callFromThreeLines", "main.inlinedFromAnother"),
		"the third call was not inlined")
	workload.Gate()
	workload.Phase("calling", callFromThreeLines)
	workload.Finish()
}
