# parca-agent up to 0.31.1, which writes a pprof file for each process and interval.
extends: parca-agent
# Ahead of the workloads, or on one core its status page can take longer than a report lasts.
system: [sh, -c,
         'renice -n -15 -p $$; "$0" 127.0.0.1:7071 127.0.0.1:7072 "$1" & shift; exec "$@"',
         "{peers}/parca-agent/status-counters", "{dir}/profiles",
         "{peers}/parca-agent/parca-agent", --analytics-opt-out, --debuginfo-upload-disable,
         --telemetry-disable-panic-reporting, "--local-store-directory={dir}/profiles",
         "--profiling-cpu-sampling-frequency={hz}", --profiling-duration=3s]
profiles:
  files: "profiles/*.pb.gz"
  export: null
  streams: true
  drain_ms: null
ready: {file: profiles}
hz: 149 # it advises 150 at most; at 997 an emulated agent falls ever further behind
warmup_ms: 1000
lacks: [names]
counters:
  # status-counters adds the reasons of each process, from the agent's status page, to its metrics.
  url: http://127.0.0.1:7072/metrics
  lag_ms: 0
  names:
    'status_page_failures{reason="MappingNotFound"}': unwind.no_mapping
    'status_page_failures{reason="ChunkNotFound"}': unwind.no_info
    'status_page_failures{reason="PcNotCovered"}': unwind.pc_not_covered
    'status_page_failures{reason="TableNotFound"}': unwind.pc_not_covered
    'status_page_failures{reason="UnsupportedFpAction"}': unwind.unsupported_rule
    'status_page_failures{reason="UnsupportedCfa"}': unwind.unsupported_rule
    'status_page_failures{reason="RbpFailed"}': unwind.stack_unreadable
    'status_page_failures{reason="RaFailed"}': unwind.stack_unreadable
    # Despite their names, these two count only reads that failed.
    'status_page_failures{reason="PreviousRbpZero"}': unwind.stack_unreadable
    'status_page_failures{reason="PreviousRipZero"}': unwind.stack_unreadable
    'status_page_failures{reason="PreviousRspZero"}': unwind.zero_register
    'status_page_failures{reason="NoUnwindInfo"}': unwind.info_not_ready
    'status_page_failures{reason="NullUnwindTable"}': unwind.internal
    'status_page_failures{reason="InternalError"}': unwind.internal
    'parca_agent_native_unwinder_error{reason="truncated"}': unwind.truncated
