title: Work is done in the first and in the last 20 ms of the run
cause: Samples at the edges of the run were lost.
checks:
  - name: first-moment-sampled
    cause: >-
      Sampling began late, or samples were discarded until the process's mappings had been read.
      Profilers enable their events at the exec, keep early samples, and name them later.
    brief_phase: first
    stack: [spin_first]
  - name: last-moment-sampled
    cause: >-
      What was still in a buffer at the end was never read. Profilers empty their buffers once more
      after they have stopped sampling. An agent that reports at intervals needs `drain_ms`.
    brief_phase: last
    stack: [spin_last]
