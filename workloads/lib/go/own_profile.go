package flametest

import (
	"os"
	"runtime"
	"runtime/pprof"
)

// Only the program itself can start Go's profiler. It does so if this variable names a file.
const profileVariable = "FLAMETEST_GO_PROFILE"

func startOwnProfile(hz int) (stop func(), err error) {
	path := os.Getenv(profileVariable)
	if path == "" {
		return func() {}, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	runtime.SetCPUProfileRate(hz) // StartCPUProfile then warns that it cannot set its own 100 Hz
	return pprof.StopCPUProfile, pprof.StartCPUProfile(file)
}
