// Two threads of C call Go, one after the other, and do the same work. It writes cpu.pprof.
package main

/*
#include <pthread.h>

void *work(void *second);

static inline void run_thread(void *second)
{
    pthread_t thread;
    pthread_create(&thread, NULL, work, second);
    pthread_join(thread, NULL);
}
*/
import "C"

import (
	"log"
	"os"
	"runtime/pprof"
	"unsafe"
)

func spin() {
	for left := 2_000_000_000; left > 0; left-- {
	}
}

//go:noinline
func onFirstThread() { spin() }

//go:noinline
func onSecondThread() { spin() }

//export work
func work(second unsafe.Pointer) unsafe.Pointer {
	if second == nil {
		onFirstThread()
	} else {
		onSecondThread()
	}
	return nil
}

func main() {
	file, err := os.Create("cpu.pprof")
	if err == nil {
		err = pprof.StartCPUProfile(file)
	}
	if err != nil {
		log.Fatal(err)
	}
	C.run_thread(nil)
	C.run_thread(C.malloc(1))
	pprof.StopCPUProfile()
}
