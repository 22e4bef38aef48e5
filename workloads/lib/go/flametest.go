// Package flametest has what a Go workload needs: options, gates, timed phases and the truth.
//
//	func main() {
//		workload := flametest.Start()
//		workload.Gate()
//		workload.Phase("hashing", func(rounds int) { hashSomething(rounds) })
//		workload.Finish()
//	}
package flametest

import (
	"bufio"
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

// The builder sets this.
var caseID = "unnamed/case"

var startedNs = clockNs(clockMonotonic)

const (
	clockReadIntervalNs = 40e6
	maxGrowth           = 32
	badUsage            = 2

	clockRealTime, clockMonotonic, clockProcessCPU, clockThreadCPU = 0, 1, 2, 3
)

// Workload is one run of a case. Its methods may be called from any goroutine.
type Workload struct {
	cpuMs, warmUpMs, hz        uint
	truthPath, gateOut, gateIn string
	scratch, role              string
	wait, hasPassedGate        bool
	ownsScratch                bool
	progressFile               *os.File
	stopProfile                func()

	mutex sync.Mutex
	steps uint32
	truth truth
}

// Start reads the options, and starts Go's own profiler if that is the one under test. Call it first
// in main, but for a set-up that must precede every profiler.
func Start() *Workload {
	w := &Workload{truth: newTruth(), role: os.Getenv(roleVariable)}
	flags := flag.NewFlagSet(os.Args[0], flag.ContinueOnError)
	flags.UintVar(&w.cpuMs, "cpu-ms", 500, "CPU time a phase")
	flags.UintVar(&w.warmUpMs, "warmup-ms", 0, "unjudged work after the first gate")
	flags.UintVar(&w.hz, "hz", 997, "the profiler's sampling rate")
	flags.Uint64Var(&w.truth.Seed, "seed", 1, "decides what the case draws at random")
	flags.StringVar(&w.truthPath, "truth", "", "write what happened to this `file`")
	flags.BoolVar(&w.wait, "wait", false, "print the pid, and wait for Enter at each gate")
	flags.StringVar(&w.scratch, "scratch", "", "a `folder` for the case's files")
	flags.StringVar(&w.gateOut, "gate-out", "", "announce each gate on this `FIFO`")
	flags.StringVar(&w.gateIn, "gate-in", "", "wait at each gate for a byte from this `FIFO`")
	progress := flags.String("progress", os.DevNull, "keep a count of progress in this `file`")
	flags.Usage = func() {}
	err := flags.Parse(os.Args[1:])
	if err == flag.ErrHelp {
		fmt.Printf("The workload of flametest's case %s.\n\n", caseID)
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
		os.Exit(0)
	}
	if err != nil || flags.NArg() > 0 || w.cpuMs == 0 || w.hz == 0 {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", os.Args[0])
		os.Exit(badUsage)
	}
	w.progressFile, err = os.OpenFile(*progress, os.O_WRONLY|os.O_CREATE, 0o600)
	w.Check(err)
	w.stopProfile, err = startOwnProfile(int(w.hz))
	w.Check(err)
	return w
}

// Gate waits until the profiler is attached, then warms up. Call it before the first phase.
func (w *Workload) Gate() {
	w.passGate("attach")
	w.hasPassedGate = true
	w.mark("attached", true)
	if w.warmUpMs > 0 {
		w.ft_warm_up()
	}
}

// Phase calls work again and again, until its thread has used the CPU time of a phase.
func (w *Workload) Phase(name string, work func(rounds int)) {
	w.PhaseShare(name, 1, work)
}

// PhaseShare is the same for a share of that time. Phases of one name add up.
func (w *Workload) PhaseShare(name string, share float64, work func(rounds int)) {
	startNs := w.beginPhase(name)
	usedNs := w.paceThread(share*w.budgetNs(), work)
	w.endPhase(name, duration{usedNs, clockNs(clockMonotonic) - startNs})
}

// PhaseOfProcess is a phase of the whole process's CPU time, for work that goroutines share.
func (w *Workload) PhaseOfProcess(name string, work func(rounds int)) {
	startNs := w.beginPhase(name)
	usedNs := w.pace(clockProcessCPU, w.budgetNs(), work)
	threads := int64(runtime.GOMAXPROCS(0))
	w.endPhase(name, duration{usedNs, threads * (clockNs(clockMonotonic) - startNs)})
}

// ShareOf says which share of a phase's CPU time this is.
func (w *Workload) ShareOf(cpuTime time.Duration) float64 {
	return float64(cpuTime) / w.budgetNs()
}

func (w *Workload) budgetNs() float64 { return float64(w.cpuMs) * 1e6 }

func (w *Workload) beginPhase(name string) (startNs int64) {
	w.Prove(w.hasPassedGate, "the phase '"+name+"' ran before the gate")
	w.mark("work_began", false)
	return clockNs(clockMonotonic)
}

func (w *Workload) endPhase(name string, used duration) {
	w.mark("work_ended", true)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.truth.addPhase(name, used)
}

// Churn calls comeAndGo so many times, and stops at checkpoints, where the harness looks for leaks.
// A longer round has more calls, so that a large cache gets to fill.
func (w *Workload) Churn(inFirstRound int, comeAndGo func()) {
	const checkpoints, firstRoundSamples, mostGrowth = 6, 200, 3
	growth := float64(w.cpuMs*w.hz) / 1000 / firstRoundSamples
	stretch := int(float64(inFirstRound)*math.Max(1, math.Min(growth, mostGrowth))) / checkpoints
	for done := 1; done <= checkpoints*stretch; done++ {
		comeAndGo()
		if done%stretch == 0 {
			w.waitForHarness("checkpoint", done)
			w.Progress()
		}
	}
}

// Scratch is the path for a file of the case's own.
func (w *Workload) Scratch(name string) string {
	if w.scratch == "" {
		folder, err := os.MkdirTemp("", "flametest-")
		w.Check(err)
		w.scratch, w.ownsScratch = folder, true
	}
	w.Check(os.MkdirAll(w.scratch, 0o700))
	return w.scratch + "/" + name
}

// Fact adds to a number in the truth.
func (w *Workload) Fact(name string, amount int64) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.truth.Facts[name] += amount
}

// Progress tells the harness that the case is not hung. Phases do so by themselves.
func (w *Workload) Progress() {
	var count [4]byte
	w.mutex.Lock()
	w.steps++
	binary.LittleEndian.PutUint32(count[:], w.steps)
	w.mutex.Unlock()
	_, err := w.progressFile.WriteAt(count[:], 0)
	w.Check(err)
}

// Finish writes the truth, waits until the profiler has stopped, and exits.
func (w *Workload) Finish() {
	if w.role != "" {
		w.finishChild()
	}
	w.mark("finished", true)
	usedNs := clockNs(clockProcessCPU) + reapedChildrenNs()
	w.truth.Lifetime = &duration{usedNs, clockNs(clockMonotonic) - startedNs}
	w.Check(w.truth.write(w.truthPath))
	w.passGate("end")
	w.stopProfile()
	w.exit()
}

// Skip ends a case that this machine cannot host.
func (w *Workload) Skip(reason string) { w.end("skip", reason) }

// Harmed ends a case whose program the profiler has damaged.
func (w *Workload) Harmed(reason string) { w.end("harmed", reason) }

// Prove ends the case as broken unless its corner case has happened.
func (w *Workload) Prove(condition bool, reason string) {
	if !condition {
		w.end("broken", reason)
	}
}

// Check does the same for an error in the set-up.
func (w *Workload) Check(err error) {
	if err != nil {
		w.end("broken", err.Error())
	}
}

func (w *Workload) end(status, reason string) {
	w.mutex.Lock() // for good: only the first reason counts
	w.truth.Status, w.truth.Reason, w.truth.Times = status, reason, nil
	if w.role != "" {
		_ = w.reportToParent()
	} else if err := w.truth.write(w.truthPath); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	w.exit()
}

func (w *Workload) exit() {
	if w.ownsScratch {
		_ = os.RemoveAll(w.scratch)
	}
	w.truth.exit()
}

var sink int

// The judge knows warm-up samples by this function's name.
//
//go:noinline
func (w *Workload) ft_warm_up() {
	w.truth.WarmUpNs += w.paceThread(float64(w.warmUpMs)*1e6, func(rounds int) {
		for i := 0; i < rounds*1000; i++ {
			sink += i
		}
	})
}

// The clock is a thread's, so the goroutine must stay on one.
func (w *Workload) paceThread(budgetNs float64, work func(rounds int)) int64 {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return w.pace(clockThreadCPU, budgetNs, work)
}

func (w *Workload) pace(clock uintptr, budgetNs float64, work func(rounds int)) int64 {
	startNs := clockNs(clock)
	nowNs := startNs
	for rounds := 1; float64(nowNs-startNs) < budgetNs; {
		work(rounds)
		w.Progress()
		lastNs := nowNs
		nowNs = clockNs(clock)
		stepNs := math.Min(1.01*budgetNs-float64(nowNs-startNs), clockReadIntervalNs)
		rounds = 1 + int(float64(rounds)*math.Min(stepNs/float64(nowNs-lastNs+1), maxGrowth))
	}
	return nowNs - startNs
}

func clockNs(clock uintptr) int64 {
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, clock, uintptr(unsafe.Pointer(&now)), 0)
	return now.Nano()
}

func (w *Workload) mark(name string, again bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if _, isMarked := w.truth.Times[name]; again || !isMarked {
		w.truth.Times[name] = moment{clockNs(clockRealTime), clockNs(clockMonotonic)}
	}
}

var person = bufio.NewReader(os.Stdin)

func (w *Workload) waitForHarness(word string, number int) {
	if w.gateOut != "" {
		w.Check(os.WriteFile(w.gateOut, []byte(fmt.Sprintln(word, number)), 0o600))
	}
	if w.gateIn != "" {
		answers, err := os.Open(w.gateIn)
		w.Check(err)
		_, err = answers.Read(make([]byte, 1))
		w.Check(err)
		w.Check(answers.Close())
	}
}

func (w *Workload) passGate(name string) {
	w.waitForHarness(name, os.Getpid())
	if w.wait {
		next := "The work is done. Stop the profiler"
		if name == "attach" {
			fmt.Println(os.Getpid())
			next = "Attach the profiler to that pid"
		}
		fmt.Fprintf(os.Stderr, "%s, then press Enter.\n", next)
		_, _ = person.ReadString('\n') // the end of the input opens the gate too
	}
	w.Progress()
}
