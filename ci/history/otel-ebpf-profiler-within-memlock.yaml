peer: otel-ebpf-profiler
pinned: v0.0.202640
# The older release cannot be confined to a pid namespace, and refuses that line of collector.yaml.
# These are the file's other settings.
adapter_keys:
  confine: guest
  system: ["{peers}/otel-ebpf-profiler/otelcol-ebpf-profiler-within-memlock",
           --feature-gates=+service.profilesSupport,
           "--config=yaml:receivers::profiling::send_error_frames: true",
           --set=receivers.profiling.reporter_interval=100ms,
           --set=receivers.profiling.monitor_interval=1050ms,
           "--set=receivers.profiling.samples_per_second={hz}",
           --set=exporters.file.format=proto, --set=exporters.file.flush_interval=50ms,
           "--set=exporters.file.path={profile}",
           "--set=service.pipelines.profiles.receivers=[profiling]",
           "--set=service.pipelines.profiles.exporters=[file]"]
fixes:
  - fix: https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1772
    bug: a device with a minor number over 255 is misread
    unfixed: v0.0.202623
    fixed: v0.0.202640
    cases: containers/large-device-minor
    checks: late-library-named
  - fix: https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1502
    bug: Go stacks break in time.now
    unfixed: v0.0.202623
    fixed: v0.0.202640
    cases: go/signal-in-clock
    checks: time-goes-to-the-caller
