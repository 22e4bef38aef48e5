title: An unwind rule cannot be evaluated
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  An unknown DWARF operation aborts the unwinder, as in libgcc, or makes it discard the file's
  whole table. Profilers mark that one range, keep the leaf, and count the reason.
checks:
  - name: leaf-kept
    phase: bad-rule
    stack: [spin_under_bad_rule, $]
  - name: whole-or-counted
    cause: >-
      The stack stops short, and nothing says so. Profilers mark such a stack, or count it as a
      failure.
    needs: [unwind-tables]
    of: [[spin_under_bad_rule], [<error>, $]]  # some keep only the mark
    stack:
      - [main, spin_under_bad_rule]
      - [<error>, ..., spin_under_bad_rule]
      - [<error>, $]
    or_counted: unwind.failed
  - name: reason-counted
    level: should
    needs: [unwind-tables]
    of: [[spin_under_bad_rule], [<error>, $]]
    stack: [main, spin_under_bad_rule]
    or_counted: unwind.unsupported_rule
  - name: ordinary-stacks-whole
    phase: ordinary
    stack: [main, ordinary_phase, spin_in_ordinary_code]
