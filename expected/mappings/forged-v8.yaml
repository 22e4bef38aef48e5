title: A library poses as Node, with strings that hold themselves and absurd sizes
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/commit/5aa1bcc160c50d2b877c9d82d9af3d555b9f1806
cause: >-
  The parts of a string, or the size of a table, were taken on trust from the process. Profilers
  bound the depth, the parts and the letters of a string, and give such a frame no name.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [main, spin_beside_forged_v8]
