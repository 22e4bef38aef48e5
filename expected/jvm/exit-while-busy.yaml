title: A JVM exits while its daemon threads are busy
cause: >-
  A signal or an event of the JVM arrived after the profiler had freed what its handler uses, or the
  profiler waited for threads that never end. Profilers stop their timers first, and leave that
  memory alone.
modes: [launch]
racy: true
checks:
  - name: work-sampled
    phase: ordinary
    stack: [Main.spinBeforeExit]
