title: Java threads start after the profiler, and one ends before it
cause: >-
  Timers were made for the threads of the start and for no later one, or a thread's samples were
  freed with it. Profilers hook the start and the end of each thread, or sample each CPU.
checks:
  - name: ended-thread-sampled
    phase: ended
    stack: [Main.spinBeforeThreadEnds]
  - name: successor-sampled
    phase: successor
    stack: [Main.spinInSuccessor]
