title: Threads end before the profiler does
cause: >-
  Frames were named at the end through /proc/TID, which is gone by then, or a thread's samples were
  freed with it. Profilers name frames by the process's mappings, and hand a thread's samples over
  when it exits.
builds: [all]
checks:
  - name: exited-threads-sampled
    phase: exited
    stack: [exiting_thread, spin_before_thread_exit]
  - name: sampled-after-thread-exit
    phase: survivor
    stack: [main, spin_after_thread_exit]
