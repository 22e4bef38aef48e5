title: A library has neither unwind tables nor frame pointers
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  A sample that cannot be unwound is thrown away, or kept with no word of why it is short.
  Profilers keep the frames that they have, and count the reason for each process.
checks:
  - name: leaf-kept
    phase: bare
    stack: [spin_without_tables, $]
  - name: whole-or-counted
    cause: >-
      The stack stops short, and nothing says so. Profilers mark such a stack, or count it as a
      failure.
    needs: [unwind-tables]
    of: [spin_without_tables]
    stack: [[main, spin_without_tables], [<error>, ..., spin_without_tables]]
    or_counted: unwind.failed
  - name: reason-counted
    level: should
    needs: [unwind-tables]
    of: [spin_without_tables]
    stack: [main, spin_without_tables]
    or_counted: unwind.no_info
  - name: ordinary-stacks-whole
    phase: ordinary
    stack: [main, ordinary_phase, spin_in_ordinary_code]
