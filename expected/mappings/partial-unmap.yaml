title: A part of the code is unmapped, and so is the page just after it
sources:
  - https://github.com/javierhonduco/lightswitch/commit/06313bd609bd1f10246436fd5fe9e258a03e7f72
cause: >-
  An munmap that touched a mapping, or began at its end, made the profiler forget all of it.
  Profilers take out only the range that was unmapped, and keep what lies on both sides.
checks:
  - name: whole-code-sampled
    phase: whole
    stack: [main, spin_in_whole_code]
  - name: kept-without-neighbour
    phase: no-neighbour
    stack: [main, spin_without_neighbour]
  - name: kept-around-hole
    phase: holed
    stack: [[main, spin_before_hole], [main, spin_after_hole]]
  - name: after-hole-unwound
    of: [spin_after_hole]
    stack: [main, spin_after_hole]
