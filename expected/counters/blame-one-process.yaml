title: Of two processes, only one has stacks that fail
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  Counters are kept for each CPU or each executable, so one bad process taints the rest. Profilers
  key them by process id.
needs: [children]
checks:
  - name: healthy-sampled
    phase: ordinary
    stack: [main, ordinary_phase, spin_in_ordinary_code]
  - name: failing-sampled
    phase: damaged
    stack: [damaged_phase, spin_below_damage]
  - name: failing-blamed
    needs: [unwind-tables]
    process: failing
    of: [[spin_below_damage], [<error>]]  # some keep only the mark
    stack: [main, damaged_phase, spin_below_damage]
    or_counted: unwind.failed
  - name: healthy-not-blamed
    needs: [unwind-tables]
    process: healthy
    counter: unwind.failed
    share: 0
  - name: healthy-counted-whole
    needs: [unwind-tables]
    process: healthy
    phase: ordinary
    counter: unwind.complete
