package flametest

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
)

const (
	roleVariable = "FLAMETEST_GO_ROLE"
	reportFd     = 3 // a child writes its truth to this pipe
)

// Child is another process of the case. It runs main with a role, passes Gate without waiting, and
// hands its phases and facts to its parent in Finish. There it stays until End.
type Child struct {
	parent        *Workload
	process       *os.Process
	report, leash *os.File
}

// Is says whether this process is a child with that role.
func (w *Workload) Is(role string) bool { return w.role == role }

// StartChild runs the workload's own program, a copy of it, or a part in C, which just exits.
func (w *Workload) StartChild(program, role string) *Child {
	return w.startChild(program, role, w.warmUpMs)
}

// StartBriefChild does the same without a warm-up.
func (w *Workload) StartBriefChild(program, role string) *Child {
	return w.startChild(program, role, 0)
}

func (w *Workload) startChild(program, role string, warmUpMs uint) *Child {
	report, reportEnd, err := os.Pipe()
	w.Check(err)
	defer reportEnd.Close()
	leashEnd, leash, err := os.Pipe()
	w.Check(err)
	defer leashEnd.Close()
	arguments := []string{program, fmt.Sprint("--cpu-ms=", w.cpuMs), fmt.Sprint("--hz=", w.hz),
		fmt.Sprint("--warmup-ms=", warmUpMs), fmt.Sprint("--truth=/proc/self/fd/", reportFd)}
	if progress := w.progressFile.Name(); progress != os.DevNull {
		arguments = append(arguments, "--progress="+progress)
	}
	process, err := os.StartProcess(program, arguments, &os.ProcAttr{
		Env:   childEnvironment(role),
		Files: []*os.File{leashEnd, os.Stdout, os.Stderr, reportFd: reportEnd},
	})
	w.Check(err)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.truth.addProcess(role, process.Pid)
	return &Child{w, process, report, leash}
}

// A child must not write over its parent's profile.
func childEnvironment(role string) []string {
	environment := []string{roleVariable + "=" + role}
	for _, setting := range os.Environ() {
		if !strings.HasPrefix(setting, profileVariable+"=") {
			environment = append(environment, setting)
		}
	}
	return environment
}

// Await waits until the child has done its work, and counts that as the case's.
func (c *Child) Await() {
	w := c.parent
	w.mark("work_began", false)
	text, err := io.ReadAll(c.report)
	w.Check(err)
	w.Check(c.report.Close())
	if len(text) == 0 {
		c.End()
	}
	var reported truth
	w.Check(json.Unmarshal(text, &reported))
	if reported.Status != "ok" {
		w.end(reported.Status, reported.Reason)
	}
	w.mark("work_ended", true)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.truth.addWorkOf(&reported)
}

// End lets the child exit, and reaps it.
func (c *Child) End() {
	c.parent.Check(c.leash.Close())
	state, err := c.process.Wait()
	c.parent.Check(err)
	if !state.Success() {
		c.parent.Harmed("a child ended with " + state.String())
	}
}

func (w *Workload) reportToParent() error {
	report := os.NewFile(reportFd, "report")
	defer report.Close()
	return json.NewEncoder(report).Encode(&w.truth)
}

func (w *Workload) finishChild() {
	w.Check(w.reportToParent())
	_, _ = os.Stdin.Read(make([]byte, 1)) // until the parent closes the pipe
	os.Exit(0)
}

func reapedChildrenNs() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}
