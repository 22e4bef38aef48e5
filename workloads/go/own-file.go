package main

import (
	"bytes"
	"debug/elf"
	"flametest"
	"os"
)

// The program's file, as bytes that may be changed and as it was parsed.
type ownFile struct {
	*elf.File
	bytes []byte
}

func readOwnFile(workload *flametest.Workload) ownFile {
	contents, err := os.ReadFile("/proc/self/exe")
	workload.Check(err)
	parsed, err := elf.NewFile(bytes.NewReader(contents))
	workload.Check(err)
	workload.Prove(parsed.Section(".go.buildinfo") != nil, "the program's own file holds no Go")
	return ownFile{parsed, contents}
}
