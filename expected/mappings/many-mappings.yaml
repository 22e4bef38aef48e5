title: The program has loaded 600 libraries
sources:
  - https://github.com/parca-dev/parca-agent/issues/1458
  - https://github.com/zz85/profile-bee/issues/63
cause: >-
  A table of mappings with a fixed size overflows, and the rest are dropped in silence. Profilers
  let it grow, or load a mapping when a sample first needs it, and report any limit that they reach.
checks:
  - name: both-libraries-sampled
    phase: both
    stack: [[spin_under_first], [spin_under_last]]
  - name: first-library-unwound
    of: [spin_under_first]
    stack: [main, first_call, spin_under_first]
  - name: last-library-unwound
    of: [spin_under_last]
    stack: [main, last_call, spin_under_last]
