title: All the work is done in the 20 ms after the profiler has attached
cause: >-
  The profiler said that it was ready before its events were enabled, or discarded samples until it
  had read the process's mappings. Profilers keep early samples and name them later. If the
  adapter's `ready` comes too soon, mend that.
modes: [attach, system]
checks:
  - name: first-moment-sampled
    brief_phase: first
    stack: [spin_at_once]
