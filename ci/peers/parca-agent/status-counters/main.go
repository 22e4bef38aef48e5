// Serves parca-agent's /metrics together with the unwind failures of each process. Up to 0.31.1 the
// agent shows those only on its status page, and only until its next report, so this adds them up.
// If it has missed a report since it was last asked, it serves an empty page, which is not judged.
// Usage: status-counters AGENT_ADDRESS OWN_ADDRESS PROFILES_FOLDER
package main

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

const (
	quietTime   = 100 * time.Millisecond // without a new profile, after which a report may be whole
	restTime    = 400 * time.Millisecond // in which the agent can finish a report that was not
	ageRounding = 10 * time.Millisecond
	mostLooks   = 3 // for a report that the agent has begun, before it counts as missed
)

type tally struct {
	sync.Mutex
	agent      string
	reportedBy time.Time // the report that was added last is no later than this
	reports    int
	wasAsked   bool
	missed     int // reports that the agent had begun and this had not added, when it was last asked
	failures   map[failure]int
}

var client = http.Client{Transport: &http.Transport{DisableCompression: true}} // with no proxy

func (t *tally) fetch(path string) (string, error) {
	answer, err := client.Get("http://" + t.agent + path)
	if err != nil {
		return "", err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s answered %s", path, answer.Status)
	}
	body, err := io.ReadAll(answer.Body)
	return string(body), err
}

// Two reports may have the same counts, so only their age tells them apart.
func (t *tally) look() error {
	t.Lock()
	defer t.Unlock()
	asked := time.Now()
	page, err := t.fetch("/")
	if err != nil {
		return err
	}
	answered := time.Now()
	latest, err := parsePage(page)
	if err != nil {
		return err
	}
	by := answered.Add(ageRounding - latest.age)
	if asked.Add(-latest.age).After(t.reportedBy) {
		t.reportedBy = by
		t.reports++
		for each, count := range latest.failures {
			t.failures[each] += count
		}
	} else if by.Before(t.reportedBy) {
		t.reportedBy = by
	}
	return nil
}

// The page costs the agent more than a report does, so it is asked for only after each.
func (t *tally) follow(profiles string) {
	for range time.Tick(quietTime) {
		folder, err := os.Stat(profiles)
		if err != nil || time.Since(folder.ModTime()) < quietTime {
			continue
		}
		t.Lock()
		isNew := folder.ModTime().After(t.reportedBy)
		t.Unlock()
		if isNew {
			_ = t.look() // a lasting fault shows in ServeHTTP
			time.Sleep(restTime)
		}
	}
}

// The agent counts a report when it begins one, so `missed` can be too high but never too low.
func (t *tally) audit() (metrics string, missed int, err error) {
	if err = t.look(); err != nil {
		return "", 0, err
	}
	t.Lock()
	defer t.Unlock()
	if metrics, err = t.fetch("/metrics"); err != nil {
		return "", 0, err
	}
	begun, err := parseReportsBegun(metrics)
	return metrics, begun - t.reports, err
}

// Only ServeHTTP uses wasAsked and missed.
var serving sync.Mutex

func (t *tally) ServeHTTP(out http.ResponseWriter, _ *http.Request) {
	serving.Lock()
	defer serving.Unlock()
	metrics, missed, err := t.audit()
	for looks := 1; err == nil && looks < mostLooks && (!t.wasAsked || missed > t.missed); looks++ {
		time.Sleep(restTime)
		least := missed
		metrics, missed, err = t.audit()
		if !t.wasAsked {
			missed = min(missed, least)
		}
	}
	if err != nil {
		log.Print("status-counters: ", err)
		http.Error(out, err.Error(), http.StatusBadGateway)
		return
	}
	hasGap := t.wasAsked && missed > t.missed
	t.wasAsked, t.missed = true, missed
	if hasGap {
		log.Print("status-counters: a report was missed, so this page of counters is empty")
		return
	}
	t.Lock()
	defer t.Unlock()
	fmt.Fprintf(out, "%s\nstatus_page_reports_total %d\n", metrics, t.reports)
	for each, count := range t.failures {
		fmt.Fprintf(out, "status_page_failures_total{reason=%q,pid=\"%d\"} %d\n",
			each.reason, each.pid, count)
	}
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: status-counters AGENT_ADDRESS OWN_ADDRESS PROFILES_FOLDER")
	}
	t := &tally{agent: os.Args[1], failures: map[failure]int{}}
	go func() { log.Fatal("status-counters: ", http.ListenAndServe(os.Args[2], t)) }()
	go t.follow(os.Args[3])
	// A shell starts its background commands with this signal ignored.
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGINT)
	<-stop
}
