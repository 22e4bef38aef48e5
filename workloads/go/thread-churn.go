// Hundreds of threads come and go, as goroutines that are locked to them return.
// sources: chain.go spin.go threads.go

package main

import "flametest"

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Churn(240, func() {
		<-onOwnThread(func() { briefThread(workload) })
	})
	workload.Phase("afterwards", chainTop)
	workload.Finish()
}
