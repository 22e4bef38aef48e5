# parca-agent up to 0.31.1, which writes a pprof file for each process and interval.
extends: parca-agent
system: ["{peers}/parca-agent/parca-agent", --analytics-opt-out, --debuginfo-upload-disable,
         --telemetry-disable-panic-reporting, "--local-store-directory={dir}/profiles",
         "--profiling-cpu-sampling-frequency={hz}", --profiling-duration=1s, --log-level=debug]
profiles:
  files: "profiles/*.pb.gz"
  export: null
  streams: true
  drain_ms: null
  return_addresses: null
ready: {output: start profiling loop}
hz: 97
warmup_ms: 2000
lacks: [names]
counters:
  url: http://127.0.0.1:7071/metrics
  lag_ms: 0
  names:
    'parca_agent_native_unwinder_error{reason="truncated"}': unwind.truncated
    'parca_agent_native_unwinder_error{reason="pc_not_covered"}': unwind.pc_not_covered
    'parca_agent_native_unwinder_error{reason="pc_not_covered_jit"}': unwind.no_mapping
    'parca_agent_native_unwinder_error{reason="jit_unupdated_mapping"}': unwind.no_mapping
    'parca_agent_native_unwinder_error{reason="unsupported_expression"}': unwind.unsupported_rule
    'parca_agent_native_unwinder_error{reason="unsupported_cfa_register"}': unwind.unsupported_rule
    'parca_agent_native_unwinder_error{reason="frame_pointer_action"}': unwind.unsupported_rule
    'parca_agent_native_unwinder_error{reason="catchall"}': unwind.internal
    'parca_agent_native_unwinder_error{reason="should_never_happen"}': unwind.internal
