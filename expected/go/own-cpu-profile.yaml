title: The program takes a CPU profile of itself
cause: >-
  The profiler took SIGPROF from the runtime, or counted the program's own ticks as samples.
  Profilers leave that signal alone, or sample from outside the process.
checks:
  - name: work-sampled
    phase: profiled
    stack: [main.chainTop]
  - name: own-profile-allowed
    level: should
    cause: >-
      runtime/pprof serves one caller at a time, and the profiler holds it. Profilers that use it
      give way on request, or hand the program a share of their samples.
    fact: refusals
    at_most: 0
