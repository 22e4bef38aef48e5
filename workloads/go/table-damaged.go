// Children run copies of the program in which the header of the runtime's table lies. The runtime
// itself finds each part of the table through other pointers.
// sources: chain.go spin.go own-file.go table-damaged.copies.go

package main

// Offsets in the header.
const (
	functionCountAt = 8
	fileCountAt     = 16
	namesAt         = 32
	stepsAt         = 56
	functionsAt     = 64
)

func claimTooManyFunctions(file ownFile) {
	file.setWord(file.tableOffset()+functionCountAt, 1<<28)
	file.setWord(file.tableOffset()+fileCountAt, 1<<28)
}

func pointBeyondTheFile(file ownFile) {
	file.setWord(file.tableOffset()+namesAt, 1<<63)
	file.setWord(file.tableOffset()+stepsAt, uint64(len(file.bytes)))
}

// The functions' names are then read as their addresses and records.
func pointAtOtherParts(file ownFile) {
	header := file.bytes[file.tableOffset():]
	copy(header[functionsAt:], header[namesAt:namesAt+8])
}

func main() { runDamagedCopies(claimTooManyFunctions, pointBeyondTheFile, pointAtOtherParts) }
