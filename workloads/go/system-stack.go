// A goroutine spends its time in runtime code that switches to the thread's system stack. Its own
// frames stay behind on the goroutine's stack.

package main

import (
	"flametest"
	"runtime"
	"strconv"
	"strings"
)

const depth = 20

//go:noinline
func lookUpCallers(rounds, levels int) {
	if levels > 0 {
		lookUpCallers(rounds, levels-1)
		return
	}
	var callers [2 * depth]uintptr
	for i := 0; i < rounds; i++ {
		runtime.Callers(0, callers[:])
	}
}

//go:noinline
func onGoroutine(rounds int) {
	lookUpCallers(rounds, depth)
}

func main() {
	workload := flametest.Start()
	minor, err := strconv.Atoi(strings.Split(runtime.Version()+".", ".")[1])
	if err == nil && minor < 21 {
		workload.Skip("before Go 1.21, no frame pointer leads back from the system stack")
	}
	workload.Gate()
	workload.Phase("switched", onGoroutine)
	workload.Finish()
}
