title: Work is done in the 20 ms before the profiler is told to stop
sources: [https://github.com/mstange/samply/commit/f9ec59ba]
cause: >-
  The profiler left its loop at the stop signal, and never read what was still in its buffers.
  Profilers empty them once more, also when the process lives on.
modes: [attach]
racy: true
checks:
  - name: last-moment-sampled
    brief_phase: last
    stack: [spin_at_last]
