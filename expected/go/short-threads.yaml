title: Much of the work is done by threads that live for a millisecond
sources: [https://github.com/golang/go/issues/40435]
cause: >-
  Each new thread started a whole sampling period afresh, or ended before the kernel's next tick
  looked at its timer. Profilers sample each CPU, or give a new thread's event a first period of
  random length.
racy: true
checks:
  - name: long-thread-sampled
    phase: long
    stack: [main.chainTop]
  - name: brief-threads-sampled
    level: should
    phase: brief
    stack: [main.briefThread]
