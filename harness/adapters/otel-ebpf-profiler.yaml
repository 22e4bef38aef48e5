# The OpenTelemetry eBPF profiler, as a receiver in a collector.
system: ["{peers}/otel-ebpf-profiler/otelcol-ebpf-profiler",
         --feature-gates=+service.profilesSupport,
         --config, "{here}/otel-ebpf-profiler/collector.yaml",
         --set, "receivers.profiling.samples_per_second={hz}",
         --set, "exporters.file.path={profile}"]
version: ["{peers}/otel-ebpf-profiler/otelcol-ebpf-profiler", --version]
probe:
  # It asks for an unlimited RLIMIT_MEMLOCK, which takes CAP_SYS_RESOURCE: capability 24.
  command: [sh, -c, 'test -x "$0" && { test "$(ulimit -H -l)" = unlimited ||
              test $((0x$(grep CapEff /proc/self/status | cut -f 2) >> 24 & 1)) = 1; }',
            "{peers}/otel-ebpf-profiler/otelcol-ebpf-profiler"]
  remedy: >-
    Install it with `ci/setup peers/otel-ebpf-profiler`. Where root lacks CAP_SYS_RESOURCE, run it in a
    guest: `make vm PROFILER=otel-ebpf-profiler`.
  fallback: otel-ebpf-profiler-within-memlock
confine: namespaces
side_by_side: true
ready: {output: Everything is ready}
profiles:
  streams: true
  in_order: true
  return_addresses: minus-one
timeout_ms: 60000
hz: {default: 20}
warmup_ms:
  all: 300
  node: 3000  # their unwind tables are large
  jvm: 1000
runtimes: [native, go, python, node, jvm]
lacks: [names, jit-maps]
counters:
  # It reads its counters every 1.05 s, and publishes them at the next reading.
  url: http://127.0.0.1:8888/metrics
  lag_ms: 2250
  names:
    bpf.native.errors.wrong_text_section: unwind.no_mapping
    bpf.native.errors.no_vma: unwind.no_mapping
    bpf.native.errors.non_executable_vma: unwind.no_mapping
    bpf.native.errors.lookup_text_section: unwind.no_info
    bpf.native.errors.stack_delta_invalid: unwind.unsupported_rule
    bpf.native.errors.pc_read: unwind.stack_unreadable
    bpf.errors.zero_pc: unwind.zero_register
    bpf.errors.stack_length_exceeded: unwind.truncated
    bpf.tail_calls_max: unwind.truncated
    bpf.errors.ringbuf_output: samples.lost
    agent.elf_info_cache.hits: elf_cache.hit
    agent.elf_info_cache.misses: elf_cache.miss
    agent.num_proc_attempts: proc.parse_attempts
