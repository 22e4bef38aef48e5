// Stacks of 40 and of 1,500 frames. The second is deeper than most profilers' buffers, and at over
// 100 KiB larger than what they copy of a stack whose bounds they do not know.
// sources: spin.go

package main

import "flametest"

//go:noinline
func spinShallow(rounds int) { spin(rounds) }

//go:noinline
func spinDeep(rounds int) { spin(rounds) }

//go:noinline
func recurse(levels, rounds int, leaf func(int)) int {
	var room [8]int
	room[levels&7] = levels
	if levels == 1 {
		leaf(rounds)
		return 0
	}
	return recurse(levels-1, rounds, leaf) + room[rounds&7]
}

//go:noinline
func bothDepths(rounds int) {
	recurse(40, rounds, spinShallow)
	recurse(1500, rounds, spinDeep)
}

func main() {
	workload := flametest.Start()
	bothDepths(0) // the stack grows before the phase
	workload.Gate()
	workload.Phase("recursing", bothDepths)
	workload.Finish()
}
