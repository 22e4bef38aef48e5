title: The program spawns children in three ways, and waits for any child
cause: >-
  The profiler collected a child of the program's, or its wrapper of vfork, exec or posix_spawn
  broke one. Profilers wait only for their own pids, and change no state in a child of vfork.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_after_waiting]
  - name: no-foreign-children
    cause: >-
      A process of the profiler's is a child of the program, which then waits for it. Profilers fork
      twice, or clone their helper with no exit signal.
    fact: foreign_children
    at_most: 0
  - name: sigchld-arrives
    cause: The profiler took SIGCHLD from the program, or left it blocked.
    fact: sigchld_notices
    at_least: 1
