title: Threads exist before the profiler attaches
sources: [https://github.com/microsoft/one-collect/pull/209]
cause: >-
  A perf event opened on a process id covers that one thread, and inheritance reaches only threads
  that start later. Profilers open an event for each entry of /proc/PID/task, or sample each CPU
  and filter by process.
modes: [attach, system]
builds: [all]
parallel: true
checks:
  - name: leader-thread-sampled
    phase: leader
    stack: [leader_thread, spin_in_leader]
  - name: first-thread-sampled
    phase: first
    stack: [first_thread, spin_in_first]
  - name: second-thread-sampled
    phase: second
    stack: [second_thread, spin_in_second]
  - name: third-thread-sampled
    phase: third
    stack: [third_thread, spin_in_third]
