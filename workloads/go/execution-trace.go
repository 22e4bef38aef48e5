// The program traces itself with runtime/trace, from before the profiler starts, and again after.
// The runtime writes each CPU sample into the trace too, from its signal handler.
// sources: spin.go

package main

import (
	"bytes"
	"context"
	"flametest"
	"runtime/trace"
)

const (
	regionName   = "a region of the program's own"
	roundsInTurn = 50
)

//go:noinline
func workInRegions(rounds int) {
	for i := 0; i < rounds; i++ {
		region := trace.StartRegion(context.Background(), regionName)
		spin(roundsInTurn)
		region.End()
	}
}

func workUntilTraceStops(workload *flametest.Workload, refusal error, output *bytes.Buffer) {
	if refusal != nil {
		workload.Harmed("the program could not trace itself: " + refusal.Error())
	}
	workload.PhaseShare("traced", 0.5, workInRegions)
	trace.Stop()
	if !bytes.Contains(output.Bytes(), []byte(regionName)) {
		workload.Harmed("the program's own trace lacks its regions")
	}
}

func main() {
	var first, second bytes.Buffer
	refusal := trace.Start(&first)
	workload := flametest.Start()
	workload.Gate()
	workUntilTraceStops(workload, refusal, &first)
	workUntilTraceStops(workload, trace.Start(&second), &second)
	workload.Finish()
}
