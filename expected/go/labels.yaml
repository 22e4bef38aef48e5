title: A goroutine's pprof labels change all the time
cause: >-
  Reading the labels failed, or cut a value inside a letter, and the sample or the whole profile
  went with it. Their layout changed in Go 1.24. Profilers keep a sample whose labels they cannot
  read.
shows_on: [static-pie]
checks:
  - name: labelled-work-sampled
    phase: labelled
    stack: [main.workUnderLabels, main.spin]
