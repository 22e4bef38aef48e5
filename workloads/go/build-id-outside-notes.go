// Go's linker writes the GNU build id into a section that no PT_NOTE segment covers. A child in C has
// an ordinary note, and so shows whether the profiler gives build ids at all.
// sources: chain.go spin.go own-file.go
// build: -ldflags=-B=0x666c616d65746573742d6e6f74652d6170617274
// part plain: -Wl,--build-id

package main

import (
	"debug/elf"
	"flametest"
	"os"
)

func main() {
	workload := flametest.Start()
	file := readOwnFile(workload)
	note := file.Section(".note.gnu.build-id")
	workload.Prove(note != nil, "the program has no build id")
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_NOTE && note.Offset-segment.Off < segment.Filesz {
			workload.Skip("this linker puts the build id into a PT_NOTE")
		}
	}
	program, err := os.Executable()
	workload.Check(err)
	workload.Gate()
	child := workload.StartChild(program+"+plain", "plain")
	child.Await()
	child.End()
	workload.Phase("chain", chainTop)
	workload.Finish()
}
