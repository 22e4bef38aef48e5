title: The program's work repeats with the profiler's own period
sources:
  - https://github.com/benfred/py-spy/issues/94
  - https://github.com/oracle/visualvm/issues/195
  - https://github.com/glowroot/glowroot/issues/45
cause: >-
  With a fixed interval every sample lands at the same point of the program's cycle, and an interval
  that is a little off only moves the trouble to another program. Profilers draw each interval at
  random around the mean, or split the rate among clocks whose periods have no common multiple.
racy: true
checks:
  - name: all-time-sampled
    cause: This is ordinary work. Samples were lost, or the rate is not the one that was asked for.
    phase: in-step
    stack: [at_nominal_period, keep_in_step]
  - name: short-beat-gets-its-share
    level: should
    of: [at_real_period, keep_in_step]
    stack: [short_beat]
    share: 0.3
