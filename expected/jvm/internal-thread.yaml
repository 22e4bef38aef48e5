title: A thread of the JVM itself works
sources: [https://github.com/DataDog/java-profiler/commit/2360b8d441c83ed811f052aa30f5ce9fa4279063]
cause: >-
  A thread's timer or state was made only when the profiler saw it start. Profilers list the
  process's threads, and give one its state at its first sample if need be.
checks:
  - name: main-thread-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: each
    stack: [Main.spinInMain]
  - name: internal-thread-sampled
    level: should
    needs: [exact-rate]
    thread_name: VM Thread
    phase: each
    stack: [...]
