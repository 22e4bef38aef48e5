title: Much of the work is done by Java threads that live half a millisecond
cause: >-
  Each new thread started a whole sampling period afresh. Profilers sample each CPU, or give a new
  thread's timer a first period of random length.
racy: true
checks:
  - name: long-thread-sampled
    phase: long
    stack: [Main.spinInLongThread]
  - name: brief-threads-sampled
    level: should
    phase: brief
    stack: [Main.briefThread]
