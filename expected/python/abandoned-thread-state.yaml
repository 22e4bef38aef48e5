title: The interpreter lists a thread that has ended
sources: [https://github.com/P403n1x87/austin/commit/5b6d349f5497538db2ea9563fc85e367cffe3741]
cause: >-
  An error at one thread ended the whole sample, or left the threads before it stopped. Profilers
  pass over a thread that has gone, and resume the others on every path.
checks:
  - name: newer-thread-sampled
    phase: newer
    stack: [spin_in_newer_thread]
  - name: older-thread-sampled
    phase: older
    stack: [spin_in_older_thread]
