package main

var sink int

// The array gives it a frame, which Go leaves out of a leaf that needs none.
//
//go:noinline
func spin(rounds int) {
	var slots [8]int
	for i := 0; i < rounds*1000; i++ {
		slots[i&7] += i
	}
	sink = slots[rounds&7]
}
