package main

//go:noinline
func chainMiddle(rounds int) {
	spin(rounds)
}

//go:noinline
func chainTop(rounds int) {
	chainMiddle(rounds)
}
