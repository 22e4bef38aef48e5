// Go's linker writes the GNU build id into a section that no PT_NOTE segment covers.
// sources: chain.go spin.go own-file.go
// build: -ldflags=-B=0x666c616d65746573742d6e6f74652d6170617274

package main

import (
	"debug/elf"
	"flametest"
)

func main() {
	workload := flametest.Start()
	file := readOwnFile(workload)
	note := file.Section(".note.gnu.build-id")
	if note == nil {
		workload.Skip("in this build the linker writes no build id")
	}
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_NOTE && note.Offset-segment.Off < segment.Filesz {
			workload.Skip("in this build the linker puts the build id into a PT_NOTE")
		}
	}
	workload.Gate()
	workload.Phase("chain", chainTop)
	workload.Finish()
}
