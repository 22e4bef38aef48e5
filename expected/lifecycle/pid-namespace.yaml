title: A child works in a pid namespace of its own
sources:
  - https://github.com/iovisor/bcc/pull/4709
  - https://github.com/bpftrace/bpftrace/pull/1602
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1657
cause: >-
  A pid from one namespace was looked up in the /proc of another. Profilers translate each pid into
  the namespace where they run, and report that one.
needs: [children]
checks:
  - name: contained-process-named
    phase: contained
    stack: [work_as_process_one, spin_in_pid_namespace]
  - name: pid-valid-outside
    process: contained
    phase: contained
    stack: [spin_in_pid_namespace]
