title: Generated code is named only in a jitdump file
sources:
  - https://github.com/DataDog/ddprof/issues/212
cause: >-
  Only perf maps are read. Profilers notice the mapping of jit-PID.dump, and read its records as
  they come. perf needs `perf inject --jit`.
needs: [jit-maps]
checks:
  - name: leaf-sampled
    phase: generated
    stack: [spin_under_dumped]
  - name: generated-code-named
    level: should
    needs: [names]
    of: [spin_under_dumped]
    stack: [dumped_function, spin_under_dumped]
