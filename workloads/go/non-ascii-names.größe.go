package main

type счётчик struct{ calls int }

//go:noinline
func 𝛌計算(rounds int) { spin(rounds) }

//go:noinline
func (с счётчик) посчитать(rounds int) { 𝛌計算(rounds) }

//go:noinline
func größeBerechnen(rounds int) {
	счётчик{}.посчитать(rounds) // line=call-outside-ascii
}
