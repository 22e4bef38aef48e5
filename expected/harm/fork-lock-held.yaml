title: The program forks 500 times while another thread is being sampled
sources:
  - https://github.com/DataDog/dd-trace-py/pull/1693
  - https://github.com/DataDog/dd-trace-php/pull/1752
cause: >-
  A child inherited a lock of the profiler that a thread of the parent held at the fork. Profilers
  wait for their locks before a fork, or make them anew in the child, with pthread_atfork. If
  the samples are missing instead, a child's exit handler has written into its parent's profile.
racy: true
parallel: true
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [spin_beside_forks]
