title: A JVM works in a shutdown hook, after System.exit
cause: >-
  The profile was written in a shutdown hook of the profiler's, which runs beside those of the
  program, or was not written at all on System.exit. Profilers write it at the JVM's death.
checks:
  - name: sampled-before-exit
    phase: before
    stack: [Main.spinBeforeExit]
  - name: hook-sampled
    level: should
    phase: hook
    stack: [Main.spinInHook]
