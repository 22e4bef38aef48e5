title: Libraries pose as HotSpot, with tables that have absurd strides or no end
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/commit/d8ed342948ee239ed94d42c776cd81c9da70ab68
cause: >-
  A stride, a size or the end of a table was taken on trust from the process's memory. Profilers
  bound each before they allocate or loop, and go on with the process as native code.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [main, spin_beside_forged_jvm]
