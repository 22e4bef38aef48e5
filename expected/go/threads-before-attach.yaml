title: A Go program's threads exist before the profiler attaches
sources: [https://github.com/microsoft/one-collect/pull/209]
cause: >-
  Only the main thread was sampled, or a file was known as Go only when it was mapped or run.
  Profilers open an event for each entry of /proc/PID/task, and read the mappings that are there.
modes: [attach, system]
shows_on: [pie]
parallel: true
checks:
  - name: early-threads-sampled
    phase: early
    stack: [main.workOnEarlyThread, main.spin]
