package main

import (
	"runtime"
	"runtime/debug"
)

type node struct{ left, right *node }

var live *node

//go:noinline
func growTree(depth int) *node {
	if depth == 0 {
		return nil
	}
	return &node{growTree(depth - 1), growTree(depth - 1)}
}

// Gives the collector some milliseconds of marking a cycle, and no idle processor to do it on.
func buildLiveHeap() {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(100)
	live = growTree(18)
}
