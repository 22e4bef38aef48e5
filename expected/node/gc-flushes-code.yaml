title: New functions get the addresses of collected ones
cause: >-
  A name was cached by the address of a function or its code, which V8 gave to another. Profilers
  check a cached entry, or take names and samples in the order of their times.
checks:
  - name: generations-named
    phase: generations
    stack: [["greyCode*", ..., belowGrey], ["blueCode*", ..., belowBlue]]
  - name: no-stale-names
    never: [["greyCode*", ..., belowBlue], ["blueCode*", ..., belowGrey]]
  - name: old-functions-collected
    level: should
    cause: The profiler holds functions strongly, so the program's memory grows.
    fact: kept_alive
    at_most: 0
