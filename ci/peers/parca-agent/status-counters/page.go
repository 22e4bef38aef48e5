// The status page has a row for each live process, with the failures of the agent's last report.

package main

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

type failure struct {
	pid    int
	reason string
}

type report struct {
	age      time.Duration
	failures map[failure]int
}

var (
	ageCell   = regexp.MustCompile(`<td>\s*(\S+) ago\s*</td>`)
	pidCell   = regexp.MustCompile(`^\s*<td>\s*(\d+)\s*</td>`)
	reasonTag = regexp.MustCompile(`<p>(\w+): (\d+)</p>`)
	attempts  = regexp.MustCompile(`parca_agent_profiler_attempts_total{status="success".*} (\S+)`)
)

func parseReportsBegun(metrics string) (int, error) {
	series := attempts.FindStringSubmatch(metrics)
	if series == nil {
		return 0, errors.New("its metrics do not count its reports")
	}
	count, err := strconv.ParseFloat(series[1], 64)
	return int(count), err
}

func parsePage(page string) (report, error) {
	cell := ageCell.FindStringSubmatch(page)
	if cell == nil || !strings.Contains(page, "Unwind Failed Reasons") {
		return report{}, errors.New("its status page has no reasons by process")
	}
	age, err := time.ParseDuration(cell[1])
	if err != nil {
		return report{}, err
	}
	failures := map[failure]int{}
	for _, row := range strings.Split(page, "<tr>") {
		cell := pidCell.FindStringSubmatch(row)
		if cell == nil {
			continue
		}
		pid, _ := strconv.Atoi(cell[1])
		for _, tag := range reasonTag.FindAllStringSubmatch(row, -1) {
			failures[failure{pid, tag[1]}], _ = strconv.Atoi(tag[2])
		}
	}
	return report{age, failures}, nil
}
