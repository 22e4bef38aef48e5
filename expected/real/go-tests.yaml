title: Go runs tests of its own standard library
cause: >-
  This is ordinary Go: short goroutines, allocation, collection, reflection and formatting. Samples
  were lost or doubled, or stacks were cut, in code that no small case has.
parallel: true
checks:
  - name: tests-sampled
    phase: testing
    stack: ["*"]
  - name: tests-below-their-runner
    of: ["workload/library/*.Test*"]
    stack: [testing.tRunner, ..., "workload/library/*.Test*"]
