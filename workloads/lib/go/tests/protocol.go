// The case of ci/tests/test_protocol.py.
package main

import (
	"flametest"
	"os"
)

func work(rounds int) {
	for i := 0; i < rounds; i++ {
	}
}

func main() {
	workload := flametest.Start()
	course, reason := os.Getenv("COURSE"), os.Getenv("REASON")
	if course == "hasty" {
		workload.Phase("work", work)
	}
	workload.Gate()
	workload.Phase("work", work)
	workload.PhaseShare("work", 0.5, work)
	workload.Fact("sum", 2)
	workload.Fact("sum", 3)
	switch course {
	case "skip":
		workload.Skip(reason)
	case "harmed":
		workload.Harmed(reason)
	}
	workload.Prove(course != "broken", reason)
	workload.Finish()
}
