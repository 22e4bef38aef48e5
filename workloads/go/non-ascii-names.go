// Functions, a receiver and a source file have names outside ASCII, of two to four bytes a letter.
// sources: spin.go non-ascii-names.größe.go

package main

import "flametest"

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("named", größeBerechnen)
	workload.Finish()
}
