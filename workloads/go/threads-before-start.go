// Threads exist before the program starts its own profiler.
// sources: early-threads.go spin.go threads.go

package main

func main() { workOnEarlyThreads() }
