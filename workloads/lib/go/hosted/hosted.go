// Package hosted is the way into a workload that is built as a library for a program in C.
package hosted

import "C"

// Main is the workload's main function. The builder sets it.
var Main func()

//export ft_run_go
func ft_run_go() {
	Main()
}
