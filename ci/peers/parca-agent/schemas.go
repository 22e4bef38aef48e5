// The agent's two schemas. In both, a row is a sample and a stack has its leaf first.

package main

import (
	"cmp"
	"fmt"
	"strings"
)

// The same files also hold samples of memory, of GPUs and of time off the CPU.
func isOfCPU(sample cell) bool {
	return sample.field("sample_type").text() == "samples" &&
		sample.field("period_type").text() == "cpu"
}

func labelsOf(columns cell, prefix string) map[string][]string {
	labels := map[string][]string{}
	for _, column := range columns.fieldNames() {
		if name, found := strings.CutPrefix(column, prefix); found {
			if value := columns.field(column).text(); value != "" {
				labels[name] = []string{value}
			}
		}
	}
	return labels
}

func framesOf(stack cell, sourceOf func(line cell) source) []frame {
	var frames []frame
	for _, location := range stack.items() {
		next := frame{address: uint64(location.field("address").number()), module: module{
			location.field("mapping_file").text(), location.field("mapping_build_id").text()}}
		for _, line := range location.field("lines").items() {
			next.sources = append(next.sources, sourceOf(line))
		}
		frames = append(frames, next)
	}
	return frames
}

func sourceV1(line cell) source {
	name := cmp.Or(line.field("function_name").text(), line.field("function_system_name").text())
	return source{function{name, line.field("function_filename").text()},
		line.field("line").number()}
}

// A sample has only the id of its stack. The stack itself is written once in each file, after the
// first samples that have it.
func addV1(samples, newStacks []cell, stacksByID map[string]cell, out *output) error {
	for _, stack := range newStacks {
		stacksByID[stack.field("stacktrace_id").text()] = stack.field("locations")
	}
	for _, sample := range samples {
		if !isOfCPU(sample) {
			continue
		}
		id := sample.field("stacktrace_id").text()
		stack, found := stacksByID[id]
		if !found {
			return fmt.Errorf("the file has no stack %x", id)
		}
		out.add(framesOf(stack, sourceV1), labelsOf(sample, "labels."),
			sample.field("value").number(), sample.field("period").number())
	}
	return nil
}

func sourceV2(line cell) source {
	named := line.field("function")
	return source{function{named.field("system_name").text(), named.field("filename").text()},
		line.field("line").number()}
}

func addV2(samples []cell, out *output) {
	for _, sample := range samples {
		if isOfCPU(sample) {
			out.add(framesOf(sample.field("stacktrace"), sourceV2),
				labelsOf(sample.field("labels"), ""),
				sample.field("value").number(), sample.field("period").number())
		}
	}
}
