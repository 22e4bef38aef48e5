package main

func inlinedFromAnother() {
	thirdCallee() // line=call-in-inlined-go
}
