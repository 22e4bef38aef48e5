title: A profiled program execs one that has no profiler
sources: [https://github.com/DataDog/dd-trace-rb/pull/5246]
cause: >-
  The timer of setitimer, or a pending SIGPROF, outlived the exec, and the signal's default action
  ended the new program. Profilers use timer_create, whose timers exec deletes, or stop the timer in
  a wrapper of exec.
racy: true
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [spin_after_children]
