// Many Go programs run in turn, each for a millisecond. A profiler that keeps the runtime's
// table or its offsets for each process grows without end.
// sources: chain.go spin.go

package main

import (
	"flametest"
	"os"
	"time"
)

func main() {
	workload := flametest.Start()
	workload.Gate()
	if workload.Is("child") {
		workload.PhaseShare("children", workload.ShareOf(time.Millisecond), spin)
		workload.Finish()
	}
	program, err := os.Executable()
	workload.Check(err)
	workload.Churn(120, func() {
		child := workload.StartBriefChild(program, "child")
		child.Await()
		child.End()
	})
	workload.Phase("afterwards", chainTop)
	workload.Finish()
}
