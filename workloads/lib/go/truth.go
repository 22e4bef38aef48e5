package flametest

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
)

var exitCodes = map[string]int{"ok": 0, "harmed": 1, "skip": 77, "broken": 99}

type process struct {
	Role string `json:"role"`
	Pid  int    `json:"pid"`
}

type phase struct {
	Name string `json:"name"`
	duration
}

type duration struct {
	CPUNs  int64 `json:"cpu_ns"`
	WallNs int64 `json:"wall_ns"`
}

type moment struct {
	RealNs      int64 `json:"real_ns"`
	MonotonicNs int64 `json:"monotonic_ns"`
}

type truth struct {
	Version   int               `json:"version"`
	Case      string            `json:"case"`
	Runtime   string            `json:"runtime_version"`
	Seed      uint64            `json:"seed"`
	Status    string            `json:"status"`
	Reason    string            `json:"reason"`
	Processes []process         `json:"processes"`
	WarmUpNs  int64             `json:"warmup_ns"`
	Phases    []phase           `json:"phases"`
	Facts     map[string]int64  `json:"facts"`
	Times     map[string]moment `json:"times,omitempty"`
	Lifetime  *duration         `json:"lifetime,omitempty"`
}

func newTruth() truth {
	return truth{Version: 1, Case: caseID, Status: "ok", Processes: []process{{"main", os.Getpid()}},
		Runtime: strings.TrimPrefix(strings.Fields(runtime.Version())[0], "go"), // experiments follow
		Phases:  []phase{}, Facts: map[string]int64{}, Times: map[string]moment{}}
}

func (t *truth) addPhase(name string, used duration) {
	for i := range t.Phases {
		if t.Phases[i].Name == name {
			t.Phases[i].CPUNs += used.CPUNs
			t.Phases[i].WallNs += used.WallNs
			return
		}
	}
	t.Phases = append(t.Phases, phase{name, used})
}

func (t *truth) addProcess(role string, pid int) {
	t.Processes = append(t.Processes, process{role, pid})
}

func (t *truth) addWorkOf(child *truth) {
	t.WarmUpNs += child.WarmUpNs
	for _, done := range child.Phases {
		t.addPhase(done.Name, done.duration)
	}
	for name, amount := range child.Facts {
		t.Facts[name] += amount
	}
}

func (t *truth) write(path string) error {
	if len(t.Phases) == 0 {
		t.Times = nil
	}
	text, err := json.Marshal(t)
	if path == "" || err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o666)
}

func (t *truth) exit() {
	fmt.Fprintln(os.Stderr, strings.TrimSuffix(t.Case+": "+t.Status+": "+t.Reason, ": "))
	os.Exit(exitCodes[t.Status])
}
