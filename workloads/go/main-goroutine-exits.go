// The main goroutine leaves by runtime.Goexit while it is locked to the main thread, which the
// runtime then parks for good. Another goroutine does the work.
// sources: chain.go spin.go

package main

import (
	"flametest"
	"runtime"
)

//go:noinline
func outliveMain(workload *flametest.Workload, mainIsLeaving <-chan struct{}) {
	<-mainIsLeaving
	workload.Phase("orphaned", chainTop)
	workload.Finish()
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	runtime.LockOSThread()
	mainIsLeaving := make(chan struct{})
	go outliveMain(workload, mainIsLeaving)
	defer close(mainIsLeaving)
	runtime.Goexit()
}
