title: An optimised frame is full of small integers
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1487
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/333
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/448
  - https://github.com/parca-dev/opentelemetry-ebpf-profiler/pull/310
cause: >-
  A frame was taken for an interpreted one because a slot held a small integer, and its position was
  looked up in the bytecode. Profilers go by the kind of the code, and read the table that lies
  where this version of V8 keeps it.
shows_on: [22, 24]
checks:
  - name: optimised-function-named
    phase: optimised
    stack: [enterOptimised, ..., keepIntegers, ..., "*Callee"]
  - name: first-call-on-its-line
    needs: [jit-metadata]
    of: [firstCallee]
    stack: [keepIntegers@line=integers-first]
  - name: second-call-on-its-line
    needs: [jit-metadata]
    of: [secondCallee]
    stack: [keepIntegers@line=integers-second]
