title: longjmp abandons frames in a loop
cause: >-
  Callers were kept from an earlier sample, or in a shadow stack that longjmp does not unwind.
  Profilers walk the real stack each time.
checks:
  - name: work-sampled
    phase: jumping
    stack: [jump_and_spin]
  - name: abandoned-frames-gone
    of: [spin_after_jump]
    never: [abandoned]
