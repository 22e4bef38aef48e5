// The call of subject is the last instruction of its line.
package main

import "fmt"

//go:noinline
func subject() {
	for left := 4_000_000_000; left > 0; left-- {
	}
	fmt.Println("busy no more") // with a call, the function has a frame
}

func main() {
	subject()

	fmt.Println("done")
}
