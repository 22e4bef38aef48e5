// reflect.Value.Call calls a function that reflect.MakeFunc has made. Between them lie routines of
// assembly, whose arguments only the runtime can describe.
// sources: spin.go

package main

import (
	"flametest"
	"reflect"
)

//go:noinline
func bodyOfMadeFunction(arguments []reflect.Value) []reflect.Value {
	spin(int(arguments[0].Int()))
	return nil
}

var made = reflect.MakeFunc(reflect.TypeOf(spin), bodyOfMadeFunction).Interface().(func(int))

//go:noinline
func callMadeFunction(rounds int) { made(rounds) }

//go:noinline
func callByReflection(rounds int) {
	reflect.ValueOf(callMadeFunction).Call([]reflect.Value{reflect.ValueOf(rounds)})
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("reflecting", callByReflection)
	workload.Finish()
}
