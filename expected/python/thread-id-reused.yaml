title: Each Python thread takes the id of one that has ended
sources: [https://github.com/benfred/py-spy/pull/159]
cause: >-
  The kernel's thread, its clock or its state was cached by the pthread id, which the C library
  hands out again. Profilers drop what they know of a thread when it ends.
checks:
  - name: even-threads-sampled
    phase: even
    stack: [even_thread, ..., spin_in_even]
  - name: odd-threads-sampled
    phase: odd
    stack: [odd_thread, ..., spin_in_odd]
