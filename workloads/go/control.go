// The control: one goroutine burns CPU three calls deep.
// sources: chain.go spin.go

package main

import "flametest"

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("chain", chainTop)
	workload.Finish()
}
