title: An interpreter forks again and again while another thread is being sampled
sources: [https://github.com/DataDog/dd-trace-py/pull/1693]
cause: >-
  A child inherited a lock of the profiler that a thread of the parent held at the fork, or ended
  while the profiler was attaching to it. Profilers make their locks anew with os.register_at_fork.
racy: true
parallel: true
checks:
  - name: sampled-beside-forks
    phase: beside-forks
    stack: [busy_thread, ..., spin_beside_forks]
  - name: children-end-well
    fact: failed_children
    at_most: 0
