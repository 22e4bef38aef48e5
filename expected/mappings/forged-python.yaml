title: A library poses as CPython, with absurd sizes and a frame that calls itself
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/commit/41098eead7c0a11974e49dd41ed1595a6687b010
cause: >-
  The size of a type or a string, or the end of a list of frames, was taken on trust from the
  process. Profilers bound each before they allocate or loop, and go on with it as native code.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [main, spin_beside_forged_python]
