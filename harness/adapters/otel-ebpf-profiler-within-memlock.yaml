# As otel-ebpf-profiler, but a build that is changed not to ask for an unlimited RLIMIT_MEMLOCK.
extends: otel-ebpf-profiler
system: ["{peers}/otel-ebpf-profiler/otelcol-ebpf-profiler-within-memlock",
         --feature-gates=+service.profilesSupport,
         --config, "{here}/otel-ebpf-profiler/collector.yaml",
         --set, "receivers.profiling.samples_per_second={hz}",
         --set, "exporters.file.path={profile}"]
version: ["{peers}/otel-ebpf-profiler/otelcol-ebpf-profiler-within-memlock", --version]
probe:
  command: [test, -x, "{peers}/otel-ebpf-profiler/otelcol-ebpf-profiler-within-memlock"]
  remedy: Install it with `ci/setup peers/otel-ebpf-profiler`.
