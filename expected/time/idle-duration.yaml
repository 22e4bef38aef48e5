title: A profile's duration includes the time in which the program slept
sources: [https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1129]
cause: >-
  The start and the duration were taken from the first and the last sample. Take them from when
  the recording began and ended. The check profile/times judges them.
checks:
  - name: work-sampled
    phase: busy
    stack: [main, spin_between_sleeps]
