title: Stacks of 50, 200 and 2,000 frames
sources:
  - https://github.com/parca-dev/parca-agent/pull/2850
  - https://github.com/google/pprof/issues/537
  - https://github.com/async-profiler/async-profiler/issues/232
cause: >-
  A fixed buffer, a bounded loop or kernel.perf_event_max_stack ends the walk, and the sample is
  dropped or passed off as whole. Profilers keep the innermost frames and add a root that marks
  the cut.
builds: [gcc-no-fp, i386]
shows_on: [gcc-no-fp]
checks:
  - name: leaf-end-kept-at-50
    phase: depth-50
    stack: ["recurse{16}", spin_at_depth_50]
  - name: whole-at-50
    level: should
    of: [spin_at_depth_50]
    stack: [main, "recurse{50}", spin_at_depth_50]
  - name: leaf-end-kept-at-200
    phase: depth-200
    stack: ["recurse{16}", spin_at_depth_200]
  - name: whole-at-200
    level: should
    of: [spin_at_depth_200]
    stack: [main, "recurse{200}", spin_at_depth_200]
  - name: leaf-end-kept-at-2000
    phase: depth-2000
    stack: ["recurse{16}", spin_at_depth_2000]
  - name: whole-at-2000
    level: should
    of: [spin_at_depth_2000]
    stack: [main, "recurse{2000}", spin_at_depth_2000]
  - name: whole-or-marked
    level: should
    cause: >-
      A stack that was cut at the profiler's limit looks whole. Profilers add a root frame that
      marks the cut.
    of: [spin_at_depth_2000]
    stack: [[main, ..., spin_at_depth_2000], [<error>, ..., spin_at_depth_2000]]
  - name: whole-or-counted
    cause: >-
      The stack stops short, and nothing says so. Profilers mark such a stack, or count it as a
      failure.
    of: ["spin_at_depth_*"]
    stack: [[main, recurse, ..., "spin_at_depth_*"], [<error>, ..., "spin_at_depth_*"]]
    or_counted: unwind.failed
