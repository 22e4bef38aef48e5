package main

import (
	"reflect"
	"runtime"
	"strings"
)

// The function whose code this address is in, whatever is inlined there.
func holderOf(pc uintptr) *runtime.Func {
	if innermost := runtime.FuncForPC(pc); innermost != nil {
		return runtime.FuncForPC(innermost.Entry())
	}
	return nil
}

// Whether one function of this package is inlined into another. Names lack type arguments here.
func isInlinedInto(holder, callee string) bool {
	inMain := func(pc uintptr) bool { return strings.HasPrefix(holderOf(pc).Name(), "main.") }
	pc := reflect.ValueOf(holderOf).Pointer()
	for inMain(pc - 1) {
		pc--
	}
	for ; inMain(pc); pc++ {
		outer, inner := holderOf(pc), runtime.FuncForPC(pc)
		if inner != outer && outer.Name() == holder && inner.Name() == callee {
			return true
		}
	}
	return false
}
