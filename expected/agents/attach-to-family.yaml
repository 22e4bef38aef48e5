title: A parent and a child with another program are older than the profiler
sources:
  - https://github.com/KDAB/hotspot/issues/783
cause: >-
  A made-up record of the fork replaced the child's mappings with its parent's. Profilers read the
  mappings of each process that is there already from that process itself.
modes: [system]
checks:
  - name: parent-named
    phase: parent
    stack: [main, spin_in_parent]
  - name: child-named-from-its-own-program
    process: child
    phase: child
    stack: [main, spin_in_other_program]
