title: The garbage collector's own goroutines do the work
cause: >-
  Samples without a frame of the program were dropped, or got the frames of the goroutine that had
  last run on the thread. Profilers keep them, below runtime.gcBgMarkWorker.
checks:
  - name: collection-sampled
    phase: collecting
    stack: [[runtime.gcBgMarkWorker], [runtime.gcDrain], [runtime.bgsweep], [main.awaitCollections]]
  - name: waiting-goroutine-not-blamed
    of: [runtime.gcDrain]
    never: [main.awaitCollections]
