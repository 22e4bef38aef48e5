title: One program runs at two random addresses and at a fixed one
sources:
  - https://github.com/bpftrace/bpftrace/issues/75
  - https://github.com/parca-dev/parca-agent/pull/997
  - https://github.com/memtt/malt/issues/23
cause: >-
  Symbols and unwind tables hold link-time addresses, and a PIE is loaded somewhere else in each
  process. Profilers work the difference out for each mapping, from its file offset and the program
  headers.
checks:
  - name: pie-named
    phase: pie
    stack: [main, run_pie, spin_in_pie]
  - name: second-pie-named
    needs: [children]
    phase: second_pie
    stack: [main, run_second_pie, spin_in_second_pie]
  - name: fixed-named
    needs: [children]
    phase: fixed
    stack: [main, run_fixed, spin_in_fixed]
