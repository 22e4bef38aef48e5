// Go starts a child by a clone that shares its memory, and an exec. The parent works afterwards.
// sources: spin.go

package main

import (
	"flametest"
	"os"
)

//go:noinline
func workInChild(rounds int) { spin(rounds) }

//go:noinline
func workInParent(rounds int) { spin(rounds) }

func main() {
	workload := flametest.Start()
	workload.Gate()
	if workload.Is("child") {
		workload.Phase("child", workInChild)
		workload.Finish()
	}
	program, err := os.Executable()
	workload.Check(err)
	child := workload.StartChild(program, "child")
	child.Await()
	child.End()
	workload.Phase("parent", workInParent)
	workload.Finish()
}
