title: An unwind rule cannot be evaluated
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  An unknown DWARF operation aborts the unwinder, as in libgcc, or makes it discard the file's
  whole table. Profilers mark that one range, keep the leaf, and count the reason.
checks:
  - name: leaf-kept
    phase: bad-rule
    stack: [spin_under_bad_rule, $]
  - name: reason-counted
    needs: [unwind-tables]
    phase: bad-rule
    counter: unwind.unsupported_rule
  - name: ordinary-stacks-whole
    phase: ordinary
    stack: [main, ordinary_phase, spin_in_ordinary_code]
