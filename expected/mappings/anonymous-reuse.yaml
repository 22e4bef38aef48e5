title: Generated code takes the address of a library that was unloaded
cause: >-
  The kernel sends no event for munmap, and the event for the anonymous mapping was ignored.
  Profilers let every new executable mapping replace what it overlaps.
checks:
  - name: both-sampled
    phase: both
    stack: [[spin_under_library], [spin_under_generated]]
  - name: not-named-as-library
    of: [spin_under_generated]
    never: ["gone_*"]
  - name: not-placed-in-library
    of: [spin_under_generated]
    never: ["*@*gone.so"]
