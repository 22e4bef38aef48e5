// As in a generated parser, a //line directive puts a part of a function into another file.
// sources: spin.go line-directives.grammar
// generated: main.generatedParser

package main

import "flametest"

//go:noinline
func driverCallee(rounds int) { spin(rounds) }

//go:noinline
func actionCallee(rounds int) { spin(rounds) }

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("parsing", generatedParser)
	workload.Finish()
}

// It comes last, since the directive holds to the end of the file.
//
//go:noinline
func generatedParser(rounds int) {
	driverCallee(rounds) // line=in-driver
//line line-directives.grammar:3
	actionCallee(rounds)
}
