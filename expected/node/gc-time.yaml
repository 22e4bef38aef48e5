title: Much of the time goes to the garbage collector
cause: >-
  Samples that fell into a collection were dropped, or the walk stopped at the exit from JavaScript.
  Profilers show them below the function that allocated, or under a name for the collector.
checks:
  - name: collections-sampled
    phase: allocating
    stack:
      - [aboveAllocation, ..., allocateRecords]
      - ["*garbage collector*"]
      - ["*Garbage Collection*"]
