title: New threads spend their time inside malloc and free
sources:
  - https://github.com/gperftools/gperftools/issues/412
  - https://github.com/DataDog/dd-trace-dotnet/pull/3661
  - https://github.com/DataDog/dd-trace-js/issues/6052
cause: >-
  The signal handler allocated while it had interrupted malloc, often unawares: through a
  thread-local variable, an unwinder's cache or a first call of backtrace. Profilers set all memory
  aside beforehand, and use the initial-exec model for thread-local variables.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [spin_after_allocating]
