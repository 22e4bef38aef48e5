title: The main thread has exited before the profiler attaches
sources: [https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/376]
cause: >-
  A zombie leader has no maps, exe or root in /proc, and perf_event_open refuses it. Profilers pass
  over it, and ask a live thread from /proc/PID/task for all of these.
modes: [attach, system]
builds: [native]
parallel: true
checks:
  - name: sampled-after-main-exit
    phase: orphaned
    stack: [orphan_worker, spin_after_main_exit]
  - name: late-library-seen
    phase: hashing
    stack: ["*@libcrypto.so*"]
  - name: late-library-unwound
    needs: [unwind-tables]
    phase: hashing
    stack: [orphan_worker, hash_with_late_library, ..., MD5_Update]
  - name: late-mappings-known
    level: should
    counter: unwind.no_mapping
    share: 0
