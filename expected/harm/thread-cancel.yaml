title: A thread works on while its cancellation is pending
cause: >-
  The signal handler called a cancellation point, such as read or write, and the C library ended the
  thread there. Profilers make such calls through syscall, or turn cancellation off in the handler.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_after_cancel]
