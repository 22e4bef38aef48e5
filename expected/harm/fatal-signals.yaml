title: Children crash, are killed, or write to a closed pipe
cause: >-
  The profiler handles, blocks or ignores a signal whose default action ends the program. A handler
  that finds a signal is not its own restores the default action and raises it again.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_after_deaths]
  - name: crashes-are-fatal
    fact: crashes_altered
    at_most: 0
  - name: kills-are-fatal
    cause: >-
      SIGHUP, SIGINT, SIGQUIT or SIGTERM no longer ends the program. A launcher that ignores or
      blocks them for itself must undo that in its child, since exec does not.
    fact: kills_altered
    at_most: 0
  - name: broken-pipe-is-fatal
    cause: >-
      SIGPIPE is ignored, as the runtimes of Rust and Python do for themselves, so a pipeline may
      never end. A launcher must restore the default action in its child, since exec does not.
    fact: broken_pipes_altered
    at_most: 0
  - name: trap-is-fatal
    level: should
    fact: traps_altered
    at_most: 0
