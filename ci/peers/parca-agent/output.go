package main

import (
	"fmt"

	"github.com/google/pprof/profile"
)

type module struct {
	file, buildID string
}

type function struct {
	name, file string
}

type source struct {
	function
	line int64
}

type frame struct {
	address uint64 // as in the ELF file, which a mapping with no range tells pprof's readers
	module  module
	sources []source
}

// output builds the pprof profile, with one entry for each distinct mapping, function and location.
type output struct {
	profile   *profile.Profile
	mappings  map[module]*profile.Mapping
	functions map[function]*profile.Function
	locations map[string]*profile.Location
}

func newOutput() *output {
	return &output{
		&profile.Profile{
			SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}},
			PeriodType: &profile.ValueType{Type: "cpu", Unit: "nanoseconds"},
		},
		map[module]*profile.Mapping{},
		map[function]*profile.Function{},
		map[string]*profile.Location{},
	}
}

func (o *output) mapping(key module) *profile.Mapping {
	if key.file == "" || key.file == "UNKNOWN" {
		return nil
	}
	if o.mappings[key] == nil {
		o.mappings[key] = &profile.Mapping{ID: uint64(len(o.mappings) + 1), File: key.file,
			BuildID: key.buildID}
		o.profile.Mapping = append(o.profile.Mapping, o.mappings[key])
	}
	return o.mappings[key]
}

func (o *output) function(key function) *profile.Function {
	if o.functions[key] == nil {
		o.functions[key] = &profile.Function{ID: uint64(len(o.functions) + 1), Name: key.name,
			Filename: key.file}
		o.profile.Function = append(o.profile.Function, o.functions[key])
	}
	return o.functions[key]
}

func (o *output) location(f frame) *profile.Location {
	key := fmt.Sprintf("%#v", f)
	if o.locations[key] == nil {
		location := &profile.Location{ID: uint64(len(o.locations) + 1), Address: f.address,
			Mapping: o.mapping(f.module)}
		for _, s := range f.sources {
			location.Line = append(location.Line,
				profile.Line{Function: o.function(s.function), Line: s.line})
		}
		o.locations[key] = location
		o.profile.Location = append(o.profile.Location, location)
	}
	return o.locations[key]
}

func (o *output) add(frames []frame, labels map[string][]string, count, period int64) {
	// The agent's `comm` names the process, and pprof's readers would take it for the thread.
	if labels["thread_name"] != nil {
		delete(labels, "comm")
	}
	sample := &profile.Sample{Value: []int64{count}, Label: labels}
	for _, f := range frames {
		sample.Location = append(sample.Location, o.location(f))
	}
	o.profile.Sample = append(o.profile.Sample, sample)
	o.profile.Period = period
}
