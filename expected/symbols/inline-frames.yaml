title: The time is spent in two nested inlined functions
sources:
  - https://github.com/grafana/pyroscope/issues/4704
  - https://github.com/gperftools/gperftools/issues/677
cause: >-
  One address stands for several functions, and the profiler kept one of them. Profilers expand each
  address into the chain of inlined calls that DWARF gives, below the function that holds them.
builds: [compilers]
checks:
  - name: containing-function-shown
    phase: inlined
    stack: [main, containing_function]
  - name: inlined-calls-in-order
    level: should
    needs: [names]
    of: [containing_function]
    stack: [containing_function, outer_inlined, inner_inlined, $]
