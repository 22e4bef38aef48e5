title: A process works two pid namespaces below the profiler
sources:
  - https://github.com/grafana/pyroscope/issues/3002
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/620
cause: >-
  The outermost or the innermost pid was used. Profilers walk the task's list of pids to the level
  of their own namespace. Run the profiler with `confine: namespaces` to put it one level down too.
needs: [children]
checks:
  - name: nested-process-named
    phase: nested
    stack: [work_as_innermost, spin_two_levels_down]
  - name: pid-valid-for-the-profiler
    process: innermost
    phase: nested
    stack: [spin_two_levels_down]
