title: Every stack crosses generated code that nothing names
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1473
cause: >-
  Each unknown address made the profiler read /proc/PID/maps again. Profilers remember that the
  address is in anonymous memory, or wait longer after each read that brings no news.
checks:
  - name: leaf-sampled
    phase: nameless
    stack: [spin_under_nameless]
  # The first round has about 200 samples.
  - name: few-reads-of-the-mappings
    level: should
    counter: proc.parse_attempts
    at_most: 30
