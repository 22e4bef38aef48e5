title: Node runs under another name
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/219
cause: >-
  The runtime was recognised by the name of its file. Profilers look for its symbols or its perf
  map.
checks:
  - name: javascript-named
    phase: chain
    stack: [chainTop, ..., chainMiddle, ..., chainLeaf]
