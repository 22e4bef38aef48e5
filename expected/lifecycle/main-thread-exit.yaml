title: Workers load libcrypto after the main thread has exited
sources: [https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/376]
cause: >-
  The leader's exit was taken for the end of the process, or the mappings were read from
  /proc/PID/maps, which is empty once the leader is a zombie. Profilers keep a process until its
  last thread is gone, and read its mappings through a thread that is alive.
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
