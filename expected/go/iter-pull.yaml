title: iter.Pull hands a thread back and forth between two goroutines
sources: [https://github.com/golang/go/issues/69998]
cause: >-
  The goroutine was taken from what the scheduler last ran, and a coroutine's switch passes the
  scheduler by. Profilers start from the thread's registers in every sample.
checks:
  - name: both-sides-sampled
    phase: pulling
    stack: [[main.produceValues, main.spin], [main.consumeValues, main.spin]]
  - name: producer-has-half
    of: [main.spin]
    stack: [main.produceValues, main.spin]
    share: 0.5
  - name: stacks-not-joined
    never:
      - [main.consumeValues, ..., main.produceValues]
      - [main.produceValues, ..., main.consumeValues]
