// Hardly two samples share a stack. Each frame's name says whether an even or an odd number of ones
// lies above it, so a stack that is pieced together from two has a pair that cannot be.
// sources: spin.go

package main

import "flametest"

const (
	levels       = 16
	roundsAtPath = 20
)

var path uint32

//go:noinline
func evenStep(bits uint32, left int) {
	switch {
	case left == 0:
		endOfEvenPath()
	case bits&1 == 0:
		evenStep(bits>>1, left-1)
	default:
		oddStep(bits>>1, left-1)
	}
}

//go:noinline
func oddStep(bits uint32, left int) {
	switch {
	case left == 0:
		endOfOddPath()
	case bits&1 == 0:
		oddStep(bits>>1, left-1)
	default:
		evenStep(bits>>1, left-1)
	}
}

//go:noinline
func endOfEvenPath() { spin(roundsAtPath) }

//go:noinline
func endOfOddPath() { spin(roundsAtPath) }

//go:noinline
func walkPaths(rounds int) {
	for i := 0; i < rounds; i++ {
		path += 40503 // odd, so that every path has its turn
		evenStep(path, levels-1)
	}
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("paths", walkPaths)
	workload.Finish()
}
