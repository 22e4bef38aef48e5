// The program has no symbols and no DWARF. Names and frame sizes are only in the table that the
// runtime needs for its own tracebacks.
// sources: chain.go spin.go
// build: -ldflags='-s -w'

package main

import (
	"debug/elf"
	"flametest"
)

func main() {
	workload := flametest.Start()
	program, err := elf.Open("/proc/self/exe")
	workload.Check(err)
	workload.Prove(program.Section(".symtab") == nil, "the program was not stripped")
	workload.Gate()
	workload.Phase("chain", chainTop)
	workload.Finish()
}
