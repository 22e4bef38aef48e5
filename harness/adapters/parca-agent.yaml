# parca-agent's current releases, which write Arrow files in their offline mode.
system: ["{peers}/parca-agent/parca-agent", --analytics-opt-out, --debuginfo-upload-disable,
         --telemetry-disable-panic-reporting, "--offline-mode-storage-path={dir}/padata",
         "--config-path={here}/parca-agent/labels.yaml", --profiling-enable-error-frames,
         "--profiling-cpu-sampling-frequency={hz}", --profiling-duration=1s]
profiles:
  export: ["{peers}/parca-agent/padata-to-pprof", "{dir}/padata"]
  drain_ms: 2500 # two reports, each up to a fifth late; it writes none when it stops
  return_addresses: minus-one
version: ["{peers}/parca-agent/parca-agent", --version]
probe:
  command: [ls, "{peers}/parca-agent/parca-agent"]
  remedy: Name your binary with `PARCA_AGENT=FILE ci/setup peers/parca-agent`.
confine: guest
ready: {output: Attached sched monitor}
timeout_ms: 120000
hz: {default: 19}
warmup_ms: 300
lacks: [names, jit-maps]
counters:
  # It reads its counters every 5 s, and publishes them at the next reading.
  url: http://127.0.0.1:7071/metrics
  lag_ms: 10500
  names:
    bpf.native.errors.wrong_text_section: unwind.no_mapping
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
