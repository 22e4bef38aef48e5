// Methods of one name are reached through the compiler's wrappers: by a method value, by a pointer
// to a value receiver, and by promotion from an embedded field. A profiler may show a wrapper or
// not, but each method keeps its own receiver.
// sources: spin.go

package main

import "flametest"

type worker interface{ work(rounds int) }

type byPointer struct{ calls int }

type byValue struct{ first, second int }

type embedded struct{ calls int }

type embedder struct {
	before int
	embedded
}

//go:noinline
func (p *byPointer) work(rounds int) {
	spin(rounds)
	p.calls++
}

//go:noinline
func (v byValue) work(rounds int) {
	spin(rounds + v.first + v.second)
}

//go:noinline
func (e *embedded) work(rounds int) {
	spin(rounds)
	e.calls++
}

var (
	methodValue           = new(byPointer).work
	pointerToValue worker = new(byValue)
	promoted       worker = new(embedder)
)

//go:noinline
func viaMethodValue(rounds int) { methodValue(rounds) }

//go:noinline
func viaPointer(rounds int) { pointerToValue.work(rounds) }

//go:noinline
func viaPromotion(rounds int) { promoted.work(rounds) }

//go:noinline
func callMethods(rounds int) {
	viaMethodValue(rounds)
	viaPointer(rounds)
	viaPromotion(rounds)
}

func main() {
	workload := flametest.Start()
	workload.Gate()
	workload.Phase("methods", callMethods)
	workload.Finish()
}
