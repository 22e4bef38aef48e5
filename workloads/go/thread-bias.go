// Three goroutines compete on threads of their own, and each is owed its own CPU time.
// sources: spin.go threads.go

package main

import (
	"flametest"
	"runtime"
)

//go:noinline
func workOfFirst(rounds int) { spin(rounds) }

//go:noinline
func workOfSecond(rounds int) { spin(rounds) }

//go:noinline
func workOfThird(rounds int) { spin(rounds) }

func main() {
	runtime.GOMAXPROCS(4)
	workload := flametest.Start()
	workload.Gate()
	for _, done := range []chan struct{}{
		onOwnThread(func() { workload.Phase("first", workOfFirst) }),
		onOwnThread(func() { workload.Phase("second", workOfSecond) }),
		onOwnThread(func() { workload.Phase("third", workOfThird) }),
	} {
		<-done
	}
	workload.Finish()
}
