title: The program keeps values in all its registers and in the red zone
cause: >-
  The profiler changed the interrupted context and did not restore it. Profilers unwind from a copy
  of the registers.
checks:
  - name: work-sampled
    cause: This is ordinary work. Sampling stopped, or the rate is not the one that was asked for.
    phase: watching
    stack: [spin_with_full_registers]
  - name: general-registers-unchanged
    fact: general_registers_changed
    at_most: 0
  - name: floating-point-unchanged
    fact: floating_point_changed
    at_most: 0
  - name: red-zone-unchanged
    cause: >-
      The profiler pushed something onto the thread's stack. The 128 bytes below the stack pointer
      are the program's.
    fact: red_zone_changed
    at_most: 0
