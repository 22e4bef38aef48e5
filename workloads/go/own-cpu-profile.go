// The program takes a CPU profile of itself with runtime/pprof, as a server does on request, while
// the profiler under test runs.
// sources: chain.go spin.go

package main

import (
	"bytes"
	"compress/gzip"
	"flametest"
	"io"
	"runtime/pprof"
)

func namesOwnWork(profile io.Reader) bool {
	unpacked, err := gzip.NewReader(profile)
	if err != nil {
		return false
	}
	text, err := io.ReadAll(unpacked)
	return err == nil && bytes.Contains(text, []byte("main.chainMiddle"))
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	var profile bytes.Buffer
	isRefused := pprof.StartCPUProfile(&profile) != nil
	workload.Phase("profiled", chainTop)
	if isRefused {
		workload.Fact("refusals", 1)
		workload.Finish()
	}
	workload.Fact("refusals", 0)
	pprof.StopCPUProfile()
	if !namesOwnWork(&profile) {
		workload.Harmed("the program's own profile lacks its work")
	}
	workload.Finish()
}
