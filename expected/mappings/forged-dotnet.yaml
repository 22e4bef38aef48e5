title: Libraries pose as .NET, with lists and trees that loop and an absurd size
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/commit/abd5a18341d3c985cda20a6906e9c8ec387b4d54
cause: >-
  The end of a list or a tree, or the size of a record, was taken on trust from the process.
  Profilers visit each address once, bound each size, and go on with the process as native code.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [main, spin_beside_forged_dotnet]
