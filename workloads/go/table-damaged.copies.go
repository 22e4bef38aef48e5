package main

import (
	"bytes"
	"encoding/binary"
	"flametest"
	"os"
)

// A change to the program's file that the kernel and the runtime do not notice.
type damage func(file ownFile)

// Where the runtime's table starts in the file: at its magic number and the sizes that follow.
func (file ownFile) tableOffset() int {
	for _, magic := range []byte{0xf1, 0xf0} {
		for _, instructionSize := range []byte{1, 4} {
			header := []byte{magic, 0xff, 0xff, 0xff, 0, 0, instructionSize, 8}
			if offset := bytes.Index(file.bytes, header); offset >= 0 {
				return offset
			}
		}
	}
	return -1
}

func (file ownFile) setWord(offset int, value uint64) {
	binary.LittleEndian.PutUint64(file.bytes[offset:], value)
}

// Profilers know a file by its build id, or by a hash of its two ends.
func (file ownFile) makeUnique(number int) []byte {
	if note := file.Section(".note.gnu.build-id"); note != nil {
		file.bytes[note.Offset+note.Size-1] ^= byte(number + 1)
	}
	return append(file.bytes, byte(number))
}

//go:noinline
func workInDamagedCopy(rounds int) { spin(rounds) }

// Runs a copy of the program with each damage. They stay alive while the sound program works.
func runDamagedCopies(damages ...damage) {
	workload := flametest.Start()
	if workload.Is("damaged") {
		workload.Gate()
		workload.PhaseShare("damaged", 0.5, workInDamagedCopy)
		workload.Finish()
	}
	var copies []string
	for number, apply := range damages {
		file := readOwnFile(workload)
		workload.Prove(file.tableOffset() >= 0, "the runtime's table was not found")
		apply(file)
		path := workload.Scratch("damaged-" + string(rune('a'+number)))
		workload.Check(os.WriteFile(path, file.makeUnique(number), 0o700))
		copies = append(copies, path)
	}
	workload.Gate()
	var children []*flametest.Child
	for _, path := range copies {
		child := workload.StartChild(path, "damaged")
		child.Await()
		children = append(children, child)
	}
	workload.Phase("sound", chainTop)
	for _, child := range children {
		child.End()
	}
	workload.Finish()
}
