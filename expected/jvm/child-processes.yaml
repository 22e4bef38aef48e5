title: A JVM starts other programs
cause: >-
  The child of vfork or posix_spawn shares the JVM's memory until its exec. A timer or a signal
  reached it, or its exec or exit was taken for the JVM's. Profilers use timers that a child does
  not inherit, and tell the two apart by their pids.
checks:
  - name: sampled-after-children
    phase: afterwards
    stack: [Main.spinAfterChildren]
