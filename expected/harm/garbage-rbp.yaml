title: Code without CFI keeps unreadable addresses in its frame pointer
sources:
  - https://github.com/gperftools/gperftools/issues/1444
  - https://github.com/async-profiler/async-profiler/pull/1781
cause: >-
  Finding no CFI, the signal handler followed the frame pointer and faulted. Profilers check that a
  frame lies within the thread's stack, or read it through a system call that can fail.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_with_sound_rbp]
  - name: garbage-samples-kept
    level: should
    cause: The sample was dropped because its walk failed. Profilers keep the leaf.
    phase: garbage
    stack: [spin_with_garbage_rbp, $]
