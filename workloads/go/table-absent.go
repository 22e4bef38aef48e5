// Children run copies of the program that still say that they are Go, but in which no section leads
// to the runtime's table, as after an obfuscator or sstrip.
// sources: chain.go spin.go own-file.go table-damaged.copies.go

package main

import "bytes"

func renameSections(file ownFile) {
	table := file.Section(".shstrtab")
	names := file.bytes[table.Offset : table.Offset+table.Size]
	copy(names, bytes.ReplaceAll(names, []byte(".go"), []byte(".no")))
}

func dropSectionHeaders(file ownFile) {
	const headersAt, countAndNamesAt = 40, 60 // in the ELF header
	file.setWord(headersAt, 0)
	copy(file.bytes[countAndNamesAt:], []byte{0, 0, 0, 0})
}

func main() { runDamagedCopies(renameSections, dropSectionHeaders) }
