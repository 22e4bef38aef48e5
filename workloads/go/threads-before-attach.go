// The runtime is up and its threads exist before the profiler attaches.
// sources: threads-before-start.early.go spin.go threads.go

package main

func main() { workOnEarlyThreads() }
