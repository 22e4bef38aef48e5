title: A library has neither unwind tables nor frame pointers
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  A sample that cannot be unwound is thrown away, or kept with no word of why it is short.
  Profilers keep the frames that they have, and count the reason for each process.
checks:
  - name: leaf-kept
    phase: bare
    stack: [spin_without_tables, $]
  - name: reason-counted
    needs: [unwind-tables]
    phase: bare
    counter: unwind.no_info
  - name: ordinary-stacks-whole
    phase: ordinary
    stack: [main, ordinary_phase, spin_in_ordinary_code]
