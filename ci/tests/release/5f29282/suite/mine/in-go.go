package main

import "flametest"

var sink int

//go:noinline
func stir(rounds int) {
	for i := rounds * 1000; i > 0; i-- {
		sink += i
	}
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Fact("answer", 42)
	workload.Phase("work", stir)
	workload.Finish()
}
