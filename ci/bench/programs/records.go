// Ordinary work for a runtime: it makes records, sorts, prints and parses them, and drops them.
package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"sort"
	"time"
)

type record struct {
	Name string
	Tags []int
}

func main() {
	digits := regexp.MustCompile(`\d+`)
	for start := time.Now(); time.Since(start) < 4*time.Second; {
		records := make([]record, 5000)
		for i := range records {
			records[i] = record{fmt.Sprint("item ", i*7919%10007), []int{i, i + 1}}
		}
		sort.Slice(records, func(a, b int) bool { return records[a].Name < records[b].Name })
		text, err := json.Marshal(records)
		if err != nil || json.Unmarshal(text, &records) != nil || digits.FindAll(text, -1) == nil {
			panic("the records were damaged")
		}
	}
}
