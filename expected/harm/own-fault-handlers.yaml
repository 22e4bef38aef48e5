title: The program handles its own SIGSEGV and SIGBUS, on its own alternate stack
sources: [https://github.com/DataDog/java-profiler/pull/420]
cause: >-
  The profiler's handler for faults did not pass the program's on with their siginfo, or a fault of
  its own reached the program's handler. Profilers chain to the old action, and read doubtful memory
  through a system call that can fail.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_with_own_fault_handlers]
  - name: faults-on-alternate-stack
    cause: >-
      The profiler's handler replaced the program's without SA_ONSTACK, or the alternate stack was
      turned off. The program can then no longer handle a stack overflow.
    fact: faults_on_thread_stack
    at_most: 0
  - name: own-alternate-stack-kept
    level: should
    cause: >-
      The profiler replaced the program's alternate stack. Profilers set one only where none is.
    fact: alternate_stacks_replaced
    at_most: 0
