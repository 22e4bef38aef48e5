// The tests of some packages of Go's standard library, as the installed Go has them. They run under
// the package testing, with a goroutine for each, and must pass as they do with no profiler.
// sources: go-tests.gather
// before: bash go-tests.gather container/heap container/list container/ring encoding/csv text/scanner

package main

import (
	"flametest"
	"os"
	"testing"
)

// What go-tests.gather generates adds to these.
var libraryTests []testing.InternalTest

//go:noinline
func runLibraryTests(workload *flametest.Workload, t *testing.T, rounds int) {
	for i := 0; i < rounds; i++ {
		for _, test := range libraryTests {
			if !t.Run(test.Name, test.F) {
				workload.Harmed("the test " + test.Name + " failed")
			}
		}
	}
}

func main() {
	workload := flametest.Start()
	workload.Prove(len(libraryTests) > 0, "no test was found")
	os.Args = os.Args[:1] // testing reads options too
	matchAll := func(pattern, name string) (bool, error) { return true, nil }
	testing.Main(matchAll, []testing.InternalTest{{Name: "Library", F: func(t *testing.T) {
		workload.Gate()
		workload.PhaseOfProcess("testing", func(rounds int) { runLibraryTests(workload, t, rounds) })
		workload.Finish()
	}}}, nil, nil)
}
