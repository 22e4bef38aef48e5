title: The program works on in an exit handler after the profiler has stopped
sources:
  - https://github.com/tikv/pprof-rs/pull/276
  - https://github.com/tikv/pprof-rs/issues/288
  - https://github.com/DataDog/dd-trace-rb/pull/2397
cause: >-
  The profiler restored the default action of its signal, and one that was pending or came later
  killed the program. Profilers stop their timers first, and leave an empty handler where the
  program had none.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_after_late_exits]
  - name: own-handler-put-back
    cause: >-
      The profiler replaced the program's handler of SIGPROF, and left it so. Profilers keep the old
      action, and restore it when they stop, or pass on the signals that are not theirs.
    fact: own_handler_lost
    at_most: 0
  - name: exit-handlers-run
    cause: The profiler ended the process from its own exit handler, before the program's had run.
    fact: late_handlers_run
    at_least: 2
