title: Hardly two samples share a stack
sources:
  - https://github.com/bpftrace/bpftrace/issues/2962
  - https://github.com/parca-dev/parca-agent/pull/1336
  - https://github.com/iovisor/bcc/issues/3389
cause: >-
  Stacks were kept in a table of fixed size by their hash, and those that collided were dropped or
  taken for each other. Profilers send each stack whole, or compare the frames and count what does
  not fit.
checks:
  - name: early-paths-sampled
    phase: early
    stack: [early_paths, walk_paths]
  - name: late-paths-sampled
    phase: late
    stack: [late_paths, walk_paths]
  - name: paths-have-all-frames
    of: [spin_at_path_end]
    stack: [walk_paths, "*_*{15}", spin_at_path_end]
  - name: paths-are-real
    of: [spin_at_path_end]
    never: [[even_*, even_one], [even_*, odd_zero], [odd_*, odd_one], [odd_*, even_zero]]
