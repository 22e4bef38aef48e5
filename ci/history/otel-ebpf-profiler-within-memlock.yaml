# The older release cannot be confined to a pid namespace, and refuses that setting of the adapter.
# So these are not run until `make history` can use a guest.
peer: otel-ebpf-profiler
pinned: v0.0.202640
fixes:
  - fix: https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1772
    bug: a device with a minor number over 255 is misread
    unfixed: v0.0.202623
    fixed: v0.0.202640
    cases: containers/large-device-minor
  - fix: https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1724
    bug: a static PIE in Go loses its names
    unfixed: v0.0.202623
    fixed: v0.0.202640
    cases: go/control:static-pie
  - fix: https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1614
    bug: a build id outside every PT_NOTE is lost
    unfixed: v0.0.202623
    fixed: v0.0.202640
    cases: shipped/unloaded-build-id go/build-id-outside-notes
  - fix: https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1559
    bug: a panic on a Go file with no readable table
    unfixed: v0.0.202623
    fixed: v0.0.202640
    cases: go/table-absent go/table-damaged
  - fix: https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1554
    bug: only the first PT_NOTE is read
    unfixed: v0.0.202623
    fixed: v0.0.202640
    cases: shipped/packed-notes
  - fix: https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1487
    bug: optimised V8 frames lose their positions
    unfixed: v0.0.202623
    fixed: v0.0.202640
    cases: node/optimised-positions:22
  - fix: https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1502
    bug: Go stacks break in time.now
    unfixed: v0.0.202623
    fixed: v0.0.202640
    cases: go/signal-in-clock
