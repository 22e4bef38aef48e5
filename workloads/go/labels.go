// The goroutine's pprof labels change all the time: there are none, one, and many with long values
// outside ASCII. Profilers read them from the goroutine's record while it changes.
// sources: spin.go

package main

import (
	"context"
	"flametest"
	"fmt"
	"runtime/pprof"
	"strings"
)

const roundsInTurn = 50

var labelled []context.Context

//go:noinline
func workUnderLabels(rounds int) {
	for i := 0; i < rounds; i++ {
		for _, labels := range labelled {
			pprof.SetGoroutineLabels(labels)
			spin(roundsInTurn)
		}
	}
}

func main() {
	workload := flametest.Start()
	var many []string
	for i := 0; i < 40; i++ {
		many = append(many, fmt.Sprint("key", i), strings.Repeat("€", 7*i))
	}
	for _, pairs := range [][]string{{"", ""}, {"tenant", "one"}, many} {
		labelled = append(labelled, pprof.WithLabels(context.Background(), pprof.Labels(pairs...)))
	}
	labelled = append(labelled, context.Background())
	workload.Gate()
	workload.Phase("labelled", workUnderLabels)
	workload.Finish()
}
