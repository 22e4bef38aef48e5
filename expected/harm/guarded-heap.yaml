title: The program's malloc notices writes past a block, and after free
sources: [https://github.com/DataDog/ddprof/commit/1eae27e11627b25892cdfea0c428083d317a86fa]
cause: >-
  The profiler wrote outside a block of the program's heap, or used one that it had freed. An abort
  at the exit means that it did so as it stopped. AddressSanitizer or Valgrind shows the place.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_beside_guarded_heap]
  - name: no-block-overrun
    fact: blocks_overrun
    at_most: 0
  - name: no-block-used-after-free
    fact: blocks_used_after_free
    at_most: 0
