// Threads exist before the program starts its own profiler.
// sources: threads-before-start.early.go spin.go threads.go

package main

func main() { workOnEarlyThreads() }
