title: Functions have names of 300 and of 70,000 characters
cause: >-
  A name did not fit a buffer, and took its frame, the sample or the next record with it. Profilers
  cut a name that is too long, and keep its start.
checks:
  - name: frames-around-kept
    phase: long
    stack: [aboveLongNames, ..., belowLongNames]
  - name: starts-of-names-kept
    level: should
    of: [belowLongNames]
    stack: ["longNameoooooooo*", ..., "hugeNameuuuuuuuu*", ..., belowLongNames]
  - name: long-name-whole
    level: should
    of: [belowLongNames]
    stack: ["longName*End"]
