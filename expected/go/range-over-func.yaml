title: A loop ranges over a function
cause: >-
  The loop's body is a function named HOLDER-range1, which the iterator calls. It was merged with
  its holder, or the iterator between them was lost. Profilers show the frames as they stand.
checks:
  - name: body-below-iterator
    phase: ranging
    stack: [main.holdLoop, main.yieldTwice, main.holdLoop-range1, main.inLoopBody, main.spin]
