title: Python threads exist before the profiler attaches
cause: >-
  Threads were learnt of only as they started, or only the head of the interpreter's list of threads
  was read. Profilers walk the whole list, or find the running thread's own state.
checks:
  - name: newest-thread-sampled
    phase: first
    stack: [first_thread, ..., spin_in_first]
  - name: older-thread-sampled
    phase: second
    stack: [second_thread, ..., spin_in_second]
