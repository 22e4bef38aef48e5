title: A large buffer still holds the return addresses of an earlier stack
cause: >-
  A return address in memory does not show that its frame is live. Profilers find each frame from
  the one below it, and use what they remember of a stack only at the same stack pointer.
checks:
  - name: both-sampled
    phase: both
    stack: [[spin_below_first], [spin_below_second]]
  - name: old-caller-not-shown
    of: [spin_below_second]
    never: [first_handler]
  - name: second-stack-whole
    level: should
    of: [spin_below_second]
    stack: [main, dispatch, second_handler, holds_old_words, spin_below_second]
