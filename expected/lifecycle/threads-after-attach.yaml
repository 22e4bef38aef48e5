title: Threads start after the profiler has attached, and start more
sources: [https://github.com/microsoft/one-collect/pull/209]
cause: >-
  An event or a timer was made for each thread that existed at the start, and for no later one.
  Profilers let new threads inherit the event, hook the creation of threads, or sample each CPU and
  filter by process.
builds: [all]
parallel: true
checks:
  - name: first-generation-sampled
    phase: first
    stack: [first_generation, spin_in_first_generation]
  - name: second-generation-sampled
    phase: second
    stack: [second_generation, spin_in_second_generation]
  - name: third-generation-sampled
    phase: third
    stack: [third_generation, spin_in_third_generation]
